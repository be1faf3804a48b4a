#include <ostream>

#include <fmt/format.h>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "library/proving.hpp"
#include "proof/reply_table.hpp"
#include "report/export.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"
#include "wording/proofs.hpp"

namespace sylver {
namespace {

std::vector<SheetLine> reply_lines(const Proof& proof) {
  using Kind = SheetCell::Kind;
  std::vector<SheetLine> lines{{{"move", Kind::number},
                                {"answer", Kind::number},
                                {"P-position reached", Kind::mathematics},
                                {"why it is P"}}};
  if (const ProofClaim* main = main_claim(proof)) {
    for (const Reply& reply : replies_in(proof, *main)) {
      lines.push_back({{std::to_string(reply.move), Kind::number},
                       {reply.answer ? std::to_string(*reply.answer) : "", Kind::number},
                       {reply.reached ? reply.reached->to_string() : "", Kind::mathematics},
                       {rule_in_brief(reply.rule)}});
    }
  }
  return lines;
}

WrittenProof write_watched(const std::string& subject, const Arguments& arguments, const Console& console,
                           const std::function<WrittenProof(const ProofOutput&, const ProofSearch&)>& write) {
  const Settings settings = arguments.settings();
  const ProofOutput output{arguments.required("output"), arguments.has("overwrite")};
  WrittenProof written;
  with_facts(arguments, console, "prove " + subject, [&](FactBase& facts) {
    const auto work = [&](MemoryAccount& memory) {
      Monitor monitor(console);
      const SearchContext context{memory, monitor.stop_token(), monitor.progress()};
      const Solver::Notice notice = [&](std::string_view message) { monitor.say(message); };
      written = write(output, {facts, settings.search, context, notice});
    };
    with_search_resources(settings, console, work);
  });
  const Proof& proof = written.proof;
  console.error << fmt::format(
      "sylver: wrote {}, {}: {}, {} and {}. Check it with: sylver verify {}\n", output.file.string(),
      format_bytes(static_cast<double>(file_size(output.file))),
      format_count(std::ssize(proof.claims), "assertion"),
      format_count(std::ssize(proof.members), "finite P-position"),
      format_count(std::ssize(proof.replays), "even part"), shell_word(output.file.string()));
  return written;
}

ExitStatus prove_result(const Arguments& arguments, const Console& console) {
  if (arguments.has("format") || arguments.has("label"))
    throw InputError("--format and --label are for one position; sylver export prints a table");
  const std::string& result = arguments.operands.front();
  const ProofSummary summary =
      write_watched(result, arguments, console, [&](const ProofOutput& output, const ProofSearch& search) {
        return write_proof_of_table(result, arguments.value("table"), output, search);
      }).summary;
  console.out << summary.statement << '\n';
  bool has_failed = false;
  for (const UnprovedRow& row : summary.unproved) {
    console.out << fmt::format("Not proved: {}{}, since {}.\n",
                               row.move ? fmt::format("the winning move {} of ", *row.move) : "",
                               row.position.to_string(), row.cause);
    has_failed |= !row.is_unknown || arguments.has("strict");
  }
  return has_failed ? ExitStatus::failed : ExitStatus::finished;
}

ExitStatus prove_asked(const Arguments& arguments, const Console& console) {
  if (arguments.names_result()) return prove_result(arguments, console);
  if (arguments.has("table")) throw InputError("--table goes with one result file");
  const Position position = arguments.position();
  const PageWriter write_page = page_writer(arguments.value("format"));
  check_label(arguments.value("label"));
  const WrittenProof written = write_watched(position.to_string(), arguments, console,
                                             [&](const ProofOutput& output, const ProofSearch& search) {
                                               return write_proof_of(position, output, search);
                                             });
  write_page({sheet_of(reply_lines(written.proof)), written.summary.statement, arguments.value("label")},
             console.out);
  return ExitStatus::finished;
}

}  // namespace

Command prove_command() {
  return {
      "prove",
      "POSITION|RESULT --output PROOF",
      "Write a proof that a referee can check, of one position or of a whole table",
      with_search_flags(
          {{"output", "PROOF", "the HDF5 file to write"},
           {"table", "NAME", "the table of a result file to prove (all that list positions)"},
           {"format", "text|latex|markdown", "how to print one position's table of moves and answers (text)"},
           {"label", "TEXT", "a label for LaTeX"},
           {"overwrite", "", "replace the file whatever it holds, and keep no copy"},
           {"strict", "", "exit with status 1 also if a row of the table is unknown"},
           facts_flag()},
          {"max_move", "time_limit", "memory", "scratch", "disk", "threads", "engine", "no_theorems",
           "portable"}),
      {"sylver prove 12 16 22 --output proof.h5", "sylver prove 4 5 11 --output proof.h5 --format latex",
       "sylver prove results/tour.h5 --table triples --output proof.h5"},
      prove_asked};
}

}  // namespace sylver
