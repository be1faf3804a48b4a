#include <ostream>

#include <fmt/format.h>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "proof/prover.hpp"
#include "proof/reply_table.hpp"
#include "report/export.hpp"
#include "search/solver.hpp"
#include "table/atomic_file.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

/// For the last column of the table, and as a sentence on the P-position that the table is about.
struct RuleWords {
  const char* brief;
  const char* sentence;
};

RuleWords words_for(Rule rule) {
  switch (rule) {
    case Rule::member:
      return {"finite; replies listed", "Naming 1 loses, and every other move has an answer."};
    case Rule::cell:
      return {"finite; sieved",
              "The checker computes it as a cell of its even part, so no answers are listed."};
    case Rule::short_position:
      return {"short", "It is short: by the Quiet End Theorem, every move that is not listed loses."};
    case Rule::period:
      return {"periodic", "Its odd moves lose periodically, and every even move has an answer."};
    case Rule::prime:
      return {"prime", "It is a prime from 5 up, and every move loses by Hutchings' theorem."};
    case Rule::pairing:
      return {"pairing", "Every move is answered by its mate in Blok's pairing."};
    default:
      return {"the move makes an ender",
              "It is an ender, and so is won by Hutchings' theorem, which names no move."};
  }
}

std::string statement_of(const Proof& proof) {
  const ProofClaim& last = proof.claims.back();
  const std::string position = last.position.to_string();
  if (last.rule == Rule::over) return position + " is N. The other player has named 1.";
  const ProofClaim* main = main_p_claim(proof);
  if (main == nullptr) return fmt::format("{} is N. {}", position, words_for(last.rule).sentence);
  const std::string opening = main == &last ? "" : fmt::format("{} is N, won by {}. ", position, last.move);
  return fmt::format("{}{} is P. {}", opening, main->position.to_string(), words_for(main->rule).sentence);
}

std::vector<SheetLine> reply_lines(const Proof& proof) {
  using Kind = SheetCell::Kind;
  std::vector<SheetLine> lines{
      {{"move", Kind::number}, {"answer", Kind::number}, {"P-position reached", Kind::mathematics}, {"why"}}};
  if (const ProofClaim* main = main_p_claim(proof)) {
    for (const Reply& reply : replies_in(proof, *main)) {
      lines.push_back({{std::to_string(reply.move), Kind::number},
                       {reply.answer ? std::to_string(*reply.answer) : "", Kind::number},
                       {reply.reached ? reply.reached->to_string() : "", Kind::mathematics},
                       {words_for(reply.rule).brief}});
    }
  }
  return lines;
}

void write_plain_page(const Page& page, std::ostream& out) {
  std::vector<std::vector<std::string>> lines;
  const auto add = [&](const SheetLine& line) {
    lines.emplace_back();
    for (const SheetCell& cell : line) lines.back().push_back(cell.text);
  };
  add(page.sheet.header);
  page.sheet.for_each(add);
  out << page.caption.value_or("") << '\n';
  if (lines.size() > 1) write_aligned(lines, "  ", out << '\n');
}

// Returns the position that the file proves, if it exists. Anything but a proof might be a night's work.
std::optional<Position> check_proof_output(const std::string& path, bool overwrite) {
  check_writable(path);
  if (overwrite || !std::filesystem::exists(path)) return std::nullopt;
  try {
    return position_proved_in(path);
  } catch (const InputError&) {
    throw InputError(path + " exists and is no proof; give another --output, or --overwrite");
  } catch (const DamagedFile& error) {
    throw InputError(error.what() + std::string("; give another --output, or --overwrite"));
  }
}

Proof prove_watched(const Position& position, FactBase& facts, const Settings& settings,
                    const Console& console) {
  Proof proof;
  with_resources(
      settings.resources,
      [&](MemoryAccount& memory) {
        Monitor monitor(console);
        try {
          const Limit limit = limit_of([&] {
            proof =
                prove(position, facts, settings.search, {memory, monitor.stop_token(), monitor.progress()});
          });
          if (limit == Limit::none) return;
          const char* cause = limit == Limit::time     ? "takes longer than --time-limit"
                              : limit == Limit::memory ? "needs more than --memory"
                                                       : "is too large";
          throw std::runtime_error(
              fmt::format("no proof was written: the outcome is known, but its proof {}", cause));
        } catch (const NoProof& missing) {
          throw std::runtime_error("no proof was written: " +
                                   std::string(trimmed(explain(missing.position, missing.verdict))));
        }
      },
      shelf_for(console));
  return proof;
}

ExitStatus prove_position(const Arguments& arguments, const Console& console) {
  const Position position = arguments.position();
  const Settings settings = arguments.settings();
  const std::array writers{write_plain_page, write_latex_page, write_markdown_page};
  const auto write_page =
      writers.at(choose(arguments.value("format").value_or("text"), {"text", "latex", "markdown"}, "format"));
  check_label(arguments.value("label"));
  const std::string& output = arguments.required("output");
  check_proof_output(output, arguments.has("overwrite"));

  Proof proof;
  with_facts(arguments, console, "prove " + position.to_string(),
             [&](FactBase& facts) { proof = prove_watched(position, facts, settings, console); });
  // The file may have changed during the search.
  if (const std::optional<Position> other = check_proof_output(output, arguments.has("overwrite"));
      other && other != position) {
    console.error << fmt::format("sylver: {} held a proof about {}, which is kept as {}\n", output,
                                 other->to_string(), set_aside(output, "old").string());
  }
  write_proof(proof, output);
  const std::vector<SheetLine> lines = reply_lines(proof);
  const auto for_each = [&](const auto& visit) { std::for_each(lines.begin() + 1, lines.end(), visit); };
  write_page({{lines.front(), for_each}, statement_of(proof), arguments.value("label")}, console.out);
  console.error << fmt::format("sylver: wrote {}, {}: {}, {} and {}. Check it with: sylver verify {}\n",
                               output, format_bytes(static_cast<double>(std::filesystem::file_size(output))),
                               format_count(std::ssize(proof.claims), "claim"),
                               format_count(std::ssize(proof.members), "member"),
                               format_count(std::ssize(proof.replays), "even part"), shell_word(output));
  return ExitStatus::finished;
}

}  // namespace

Command prove_command() {
  return {"prove",
          "POSITION --output PROOF",
          "Write a proof that a referee can check, and print its table of replies",
          with_search_flags({{"output", "PROOF", "the HDF5 file to write"},
                             {"format", "text|latex|markdown", "the format of the table (text)"},
                             {"label", "TEXT", "a label for LaTeX"},
                             {"overwrite", "", "replace the file whatever it holds, and keep no copy"},
                             facts_flag()},
                            {"max_move", "time_limit", "memory", "scratch", "disk", "threads", "engine",
                             "no_theorems", "portable"}),
          {"sylver prove 12 16 22 --output proof.h5", "sylver prove 4 5 11 --output proof.h5 --format latex"},
          prove_position};
}

}  // namespace sylver
