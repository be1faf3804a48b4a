#include <ostream>

#include "cli/monitor.hpp"
#include "library/verifying.hpp"
#include "search/solver.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

ExitStatus verify_file(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  const std::string& path = arguments.operands.front();
  const Settings settings =
      arguments.settings({.search = {.max_move = std::nullopt, .time_limit = std::chrono::seconds(10)}});
  AuditOptions options{settings.search};
  const auto parse_count = [](const std::string& text) { return parse_integer(text, 0, INT64_MAX); };
  options.seed = arguments.parsed("seed", parse_count).value_or(options.seed);
  options.sample = lower_case(arguments.value("sample").value_or(settings.strict ? "all" : "")) == "all"
                       ? INT64_MAX
                       : arguments.parsed("sample", parse_count).value_or(options.sample);

  const bool is_proof = is_proof_file(path);
  if (arguments.has("list") && !is_proof)
    throw InputError("--list is for a proof; sylver export prints a result");
  if (arguments.has("scratch") && !is_proof) throw InputError("--scratch is for a proof, and this is none");
  const auto time_for_proof = arguments.has("time-limit") ? settings.search.time_limit : std::nullopt;
  Verification verification;
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    Monitor monitor(console);
    const SearchContext context{memory, monitor.stop_token(), monitor.progress()};
    verification = is_proof ? verify_proof(path, arguments.has("list"), settings.resources.scratch,
                                           Budget(context, time_for_proof))
                            : verify_result(path, options, context);
  });
  (is_proof && !verification.is_valid ? console.error : console.out) << verification.report;
  return verification.is_valid && (verification.is_complete || !settings.strict) ? ExitStatus::finished
                                                                                 : ExitStatus::failed;
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "FILE",
      "Check a proof with the independent checker, or a result file",
      with_search_flags(
          {{"sample", "N|all",
            "how many rows of a result to solve again by another method (200; all with --strict)"},
           {"seed", "N", "the seed that draws them (1)"},
           {"time-limit", "TIME",
            "the time for solving one of them again (10s), or for checking a proof (none)"},
           {"list", "", "print every row that the proof of a table states"},
           {"scratch", "DIR",
            "a folder for what the check of a proof cannot keep in memory, and from which it resumes (none)"},
           {"strict", "", "exit with status 1 also if a row is unknown, or anything is not checked"}},
          {"memory", "threads"}),
      {"sylver verify proof.h5", "sylver verify results/tour.h5 --sample all"},
      verify_file};
}

}  // namespace sylver
