#include <fmt/format.h>

#include "api/verifying.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "cli/monitor.hpp"

namespace sylver {
namespace {

ExitStatus verify_file(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  const std::string& path = arguments.operands.front();
  const Settings settings = arguments.settings({Request::for_verify().search});
  const auto parse_count = [](const std::string& text) { return parse_integer(text, 0, INT64_MAX); };
  Sample sample{.lists_rows = arguments.has("list")};
  sample.seed = arguments.parsed("seed", parse_count).value_or(sample.seed);
  sample.rows = lower_case(arguments.value("sample").value_or(settings.strict ? "all" : "")) == "all"
                    ? INT64_MAX
                    : arguments.parsed("sample", parse_count).value_or(sample.rows);
  if (arguments.has("time-limit")) sample.time_for_proof = settings.search.time_limit;

  const bool is_proof = is_proof_file(path);
  if (arguments.has("list") && !is_proof)
    throw InputError("--list is for a proof; sylver export prints a result");
  if (arguments.has("scratch") && !is_proof) throw InputError("--scratch is for a proof, and this is none");
  Verification found;
  {
    Monitor monitor(console);
    found = verify(path, sample, monitor.request(settings));
  }
  (is_proof && !found.is_valid ? console.error : console.out) << found.report;
  return status_of(found.is_valid && (found.is_complete || !settings.strict));
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "FILE",
      "Check a proof with the independent checker, or a result file",
      with_search_flags(
          {{"sample", "N|all",
            fmt::format("how many rows of a result to solve again by another method ({}; all with --strict)",
                        Sample().rows)},
           {"seed", "N", fmt::format("the seed that draws them ({})", Sample().seed)},
           {"list", "", "print every row that the proof of a table or a family states"},
           // Three options have a meaning of their own here.
           {"time-limit", "TIME",
            fmt::format("the time for solving one of them again ({}), or for checking a proof (none)",
                        format_duration(*Request::for_verify().search.time_limit)),
            false, true},
           {"scratch", "DIR",
            "a folder for what the check of a proof cannot keep in memory, and from which it resumes (none)",
            false, true},
           {"strict", "", "exit with status 1 also if a row is unknown, or anything is not checked", false,
            true}},
          {"memory", "threads"}),
      {"sylver verify proof.h5", "sylver verify results/tour.h5 --sample all"},
      verify_file};
}

}  // namespace sylver
