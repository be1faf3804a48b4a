#include "library/verifying.hpp"

#include <sstream>

#include <fmt/format.h>

#include "proof/checker.hpp"
#include "search/solver.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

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

}  // namespace

bool is_proof_file(const std::filesystem::path& path) {
  return format_of(path, "result or proof") == kProofFormat.name;
}

Verification verify_proof(const std::filesystem::path& path, bool lists_rows, const SearchContext& context) {
  const Budget budget(context, std::nullopt);
  budget.report("checking the proof");
  const Check check = check_proof(path, budget, {}, lists_rows);
  if (check.status == Check::Status::no_proof) throw InputError(std::string(trimmed(check.message)));
  return {check.status == Check::Status::valid, check.status != Check::Status::not_checked, check.message};
}

Verification verify_result(const std::filesystem::path& path, const AuditOptions& options,
                           const SearchContext& context) {
  AuditSummary summary;
  if (limit_of([&] { summary = audit(TableFileReader(path, kResultFormat), options, context); }) !=
      Limit::none)
    throw FileError(path.string() + ": its P-positions do not fit into --memory, so it is not verified");
  std::ostringstream report;
  write_audit(summary, options, report);
  return {summary.faults.count == 0, summary.unknown == 0 && summary.unchecked.count == 0, report.str()};
}

Verification verify(const std::filesystem::path& file, const Sample& sample, const Request& request) {
  Verification verification;
  with_resources(request.resources, [&](MemoryAccount& memory) {
    const SearchContext context{memory, request.stop};
    verification = is_proof_file(file)
                       ? verify_proof(file, false, context)
                       : verify_result(file, {request.search, sample.rows, sample.seed}, context);
  });
  return verification;
}

}  // namespace sylver
