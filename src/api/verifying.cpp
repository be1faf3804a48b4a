#include "api/verifying.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/reuse.hpp"
#include "proof/checker.hpp"
#include "search/consult.hpp"
#include "search/resources.hpp"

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

Verification verify_proof(const std::filesystem::path& path, const Sample& sample,
                          const std::optional<std::filesystem::path>& scratch, const SearchContext& context) {
  const Budget budget(context, sample.time_for_proof);
  budget.report("checking the proof");
  Check check{.message = "the proof was not checked: that takes longer than --time-limit\n"};
  limit_of([&] { check = check_proof(path, budget, {}, sample.lists_rows, scratch); });
  if (check.status == Check::Status::unreadable) throw InputError(std::string(trimmed(check.message)));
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

}  // namespace

bool is_proof_file(const std::filesystem::path& path) {
  return format_of(path, "result or proof") == kProofFormat.name;
}

Proof read_checked_proof(const std::filesystem::path& path, const Budget& budget) {
  const TableFileReader file(path, kProofFormat);
  if (const Subject subject = subject_of(file); subject.is_of_table)
    throw InputError(fmt::format("{} is the proof of a {}; name one of its positions instead", path.string(),
                                 subject.family ? "family" : "table"));
  Check check{.message = "that takes longer than --time-limit"};
  budget.report("checking the proof");
  limit_of([&] { check = check_proof(path, budget); });
  const std::string cause = fmt::format("{} gives no strategy, since the checker has not confirmed it: {}",
                                        path.string(), trimmed(check.message));
  if (check.status == Check::Status::not_checked) throw NotProved(cause);
  if (check.status != Check::Status::valid) throw FileError(cause);
  Proof proof;
  proof.assertions = assertions_in(file);
  proof.members = strategy_set_in(file);
  return proof;
}

void require_no_fault(const TableFileReader& file, std::chrono::milliseconds time,
                      const SearchContext& context) {
  // So that no one row has it all.
  constexpr int kLeastRowsInTime = 5;
  AuditSummary summary;
  const AuditOptions options{.search = {.max_move = std::nullopt, .time_limit = time / kLeastRowsInTime},
                             .time_for_all = time};
  if (limit_of([&] { summary = audit(file, options, context); }) != Limit::none)
    throw FileError(file.path().string() +
                    ": its P-positions do not fit into --memory, so it cannot be verified");
  if (summary.faults.count == 0) return;
  constexpr std::size_t kMostNamed = 5;
  summary.faults.first.resize(std::min(summary.faults.first.size(), kMostNamed));
  throw FileError(fmt::format("{} is refused, since verify finds {} in it:\n  {}", file.path().string(),
                              format_count(summary.faults.count, "fault"),
                              fmt::join(summary.faults.first, "\n  ")));
}

void check_reused(const Job& job, const JobOptions& options) {
  constexpr std::chrono::milliseconds kTime = std::chrono::seconds(10);
  // A cross-check takes nothing over, and is itself the better test of a file.
  const bool only_checks = std::ranges::all_of(
      job.tables, [](const auto& table) { return is_cross_check(table.settings.search); });
  for (const std::filesystem::path& name : options.reuse) {
    const Reused reused(name, Workspace(job, options));
    if (only_checks) continue;
    const ProgressCallback progress = [&](std::string_view, std::optional<double> share) {
      if (options.progress) options.progress("verifying " + name.string(), share.value_or(0));
    };
    // A small limit on the job's searches is not meant for this.
    with_resources({.resources = {job.limits.resources.threads}, .stop = options.stop, .progress = progress},
                   [&](const SearchContext& context) {
                     for (const StoredFile& file : reused.files)
                       require_no_fault(file.open(), kTime / reused.files.size(), context);
                   });
  }
}

Verification verify(const std::filesystem::path& file, const Sample& sample, const Request& request) {
  const bool is_proof = is_proof_file(file);
  Verification verification;
  const auto check = [&](const SearchContext& context) {
    verification = is_proof ? verify_proof(file, sample, request.resources.scratch, context)
                            : verify_result(file, {request.search, sample.rows, sample.seed}, context);
  };
  with_resources(request, check, {.starts_empty = true});
  return verification;
}

}  // namespace sylver
