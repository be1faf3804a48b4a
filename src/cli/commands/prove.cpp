#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "cli/searching.hpp"
#include "print/export.hpp"
#include "print/words/families.hpp"
#include "print/words/proofs.hpp"

namespace sylver {
namespace {

using Prove = std::function<WrittenProof(Session&, const ProofOutput&, const Request&)>;

WrittenProof write_watched(const std::string& subject, const Arguments& arguments, const Console& console,
                           const Prove& prove) {
  const ProofOutput output{arguments.required("output"), arguments.has("overwrite")};
  Session session = open_session("prove " + subject, arguments, console);
  Monitor monitor(console);
  WrittenProof written = prove(session, output, monitor.request(arguments.settings()));
  session.save();
  console.say(fmt::format("wrote {}, {}: {}. Check it with: sylver verify {}", output.file.string(),
                          format_bytes(static_cast<double>(file_size(output.file))),
                          contents_of(written.proof), shell_word(output.file.string())));
  return written;
}

ExitStatus prove_result(const Arguments& arguments, const Console& console) {
  if (arguments.has("format") || arguments.has("label"))
    throw InputError("--format and --label are for one position; sylver export prints a table");
  const std::string& result = arguments.operands.front();
  const ProofSummary summary =
      write_watched(result, arguments, console,
                    [&](Session& session, const ProofOutput& output, const Request& request) {
                      return session.prove_table(result, arguments.value("table"), output, request);
                    })
          .summary;
  console.out << summary.statement << '\n';
  bool has_failed = false;
  for (const UnprovedRow& row : summary.unproved) {
    console.out << fmt::format("Not proved: {}{}, since {}.\n",
                               row.move ? fmt::format("the winning move {} of ", *row.move) : "",
                               row.position.to_string(), row.cause);
    has_failed |= !row.is_unknown || arguments.has("strict");
  }
  return status_of(!has_failed);
}

ExitStatus prove_for_every_n(const Family& family, const Arguments& arguments, const Console& console) {
  const std::string format = arguments.value("format").value_or("text");
  choose(format, family_formats(), "format for a family");
  check_label(arguments.value("label"));
  const WrittenProof written =
      write_watched(family.to_string(), arguments, console,
                    [&](Session& session, const ProofOutput& output, const Request& request) {
                      return session.prove(family, output, request);
                    });
  console.out << formatted(written.proof.family.value(), format, arguments.value("label"));
  return ExitStatus::finished;
}

ExitStatus prove_asked(const Arguments& arguments, const Console& console) {
  if (arguments.names_file()) return prove_result(arguments, console);
  if (arguments.has("table")) throw InputError("--table goes with one result file");
  if (const std::optional<Family> family = arguments.family())
    return prove_for_every_n(*family, arguments, console);
  const Position position = arguments.position();
  const PageWriter write_page = page_writer(arguments.value("format"));
  check_label(arguments.value("label"));
  const WrittenProof written =
      write_watched(position.to_string(), arguments, console,
                    [&](Session& session, const ProofOutput& output, const Request& request) {
                      return session.prove(position, output, request);
                    });
  write_page({sheet_of_replies(written.proof), written.summary.statement, arguments.value("label")},
             console.out);
  return ExitStatus::finished;
}

}  // namespace

Command prove_command() {
  return {"prove",
          "POSITION|FAMILY|RESULT --output PROOF",
          "Write a proof that a referee can check, of a position, a family or a whole table",
          with_search_flags(
              {{"output", "PROOF", "the HDF5 file to write"},
               {"table", "NAME", "the table of a result file to prove (all that list positions)"},
               {"format", "text|latex|markdown",
                "how to print the answers in one position; for a family, text, latex or json (text)"},
               {"label", "TEXT", "a label for LaTeX"},
               {"overwrite", "", "replace the file whatever it holds, and keep no copy"},
               {"strict", "", "exit with status 1 also if a row of the table is unknown", false, true},
               facts_flag()},
              {"max_move", "time_limit", "memory", "scratch", "disk", "threads", "engine", "no_theorems",
               "portable"}),
          {"sylver prove 12 16 22 --output proof.h5", "sylver prove 4 5 11 --output proof.h5 --format latex",
           "sylver prove '{8,10,n}' --output proof.h5",
           "sylver prove results/tour.h5 --table triples --output proof.h5"},
          prove_asked};
}

}  // namespace sylver
