#include <ostream>

#include <fmt/format.h>

#include "audit/audit.hpp"
#include "cli/monitor.hpp"
#include "proof/checker.hpp"
#include "proof/proof.hpp"
#include "search/solver.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

ExitStatus verify_proof(const std::string& path, const SearchContext& context, const Console& console,
                        Monitor& monitor) {
  context.progress("checking the proof", std::nullopt);
  const Check check = check_proof(path, Budget(context, std::nullopt));
  monitor.finish();
  (check.status == Check::Status::valid ? console.out : console.error) << check.message;
  if (check.status == Check::Status::valid) return ExitStatus::finished;
  return check.status == Check::Status::no_proof ? ExitStatus::bad_input : ExitStatus::failed;
}

void write_lines(const char* prefix, const AuditLines& lines, std::ostream& out) {
  for (const std::string& line : lines.first) out << prefix << line << '\n';
  if (lines.count > std::ssize(lines.first))
    out << prefix << format_count(lines.count - std::ssize(lines.first)) << " more\n";
}

void write_audit(const AuditSummary& summary, const AuditOptions& options, std::ostream& out) {
  write_lines("", summary.faults, out);
  out << "The checksums are intact.\n";
  if (summary.rows > 0) {
    out << fmt::format("{} checked, alone and against one another; {} unknown.\n",
                       format_count(summary.rows, "position"), format_count(summary.unknown));
    out << fmt::format("Of {} drawn with the seed {}, another method could solve {}.\n",
                       format_count(summary.sampled, "decided row"), options.seed,
                       format_count(summary.solved_again));
  }
  write_lines("Not checked: ", summary.unchecked, out);
  if (summary.faults.count > 0) {
    out << "Not verified: " << format_count(summary.faults.count, "fault") << ".\n";
  } else {
    out << (summary.unchecked.count == 0 ? "No fault was found.\n"
                                         : "No fault was found in what was checked.\n");
  }
}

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

  ExitStatus status = ExitStatus::finished;
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    Monitor monitor(console);
    const SearchContext context{memory, monitor.stop_token(), monitor.progress()};
    if (format_of(path, "result or proof") == kProofFormat.name) {
      status = verify_proof(path, context, console, monitor);
      return;
    }
    AuditSummary summary;
    const Limit limit =
        limit_of([&] { summary = audit(TableFileReader(path, kResultFormat), options, context); });
    monitor.finish();
    if (limit != Limit::none)
      throw FileError(path + ": its P-positions do not fit into --memory, so it is not verified");
    write_audit(summary, options, console.out);
    const bool is_undecided = summary.unknown > 0 || summary.unchecked.count > 0;
    if (summary.faults.count > 0 || (settings.strict && is_undecided)) status = ExitStatus::failed;
  });
  return status;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "FILE",
          "Check a proof with the independent checker, or a result file",
          with_search_flags(
              {{"sample", "N|all",
                "how many rows of a result to solve again by another method (200; all with --strict)"},
               {"seed", "N", "the seed that draws them (1)"},
               {"time-limit", "TIME", "the time for solving one of them again, or none (10s)"},
               {"strict", "", "exit with status 1 also if a row is unknown, or a claim is not checked"}},
              {"memory", "threads"}),
          {"sylver verify proof.h5", "sylver verify results/tour.h5 --sample all"},
          verify_file};
}

}  // namespace sylver
