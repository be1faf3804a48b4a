// Checks a file of either kind, for the command `verify` and the public function alike.
#pragma once

#include "audit/audit.hpp"
#include "job/definition/job.hpp"
#include "sylver/solver.hpp"

namespace sylver {

bool is_proof_file(const std::filesystem::path& path);

/// `lists_rows` is for the proof of a table. Throws InputError if the file is no proof that the checker
/// reads.
Verification verify_proof(const std::filesystem::path& path, bool lists_rows,
                          const std::optional<std::filesystem::path>& scratch, const Budget& budget);

/// Throws FileError if the file is damaged, or too large for the memory.
Verification verify_result(const std::filesystem::path& path, const AuditOptions& options,
                           const SearchContext& context);

/// The door for results that are to be reused or added to a store: the checks of `verify`, with a bound on
/// the time for solving rows again. Throws FileError if they find a fault.
void require_no_fault(const TableFileReader& file, std::chrono::milliseconds time,
                      const SearchContext& context);
/// That, for all that a job reuses. Throws InputError too, if one is neither a result nor a stopped job.
void check_reused(const Job& job, const JobOptions& options);

}  // namespace sylver
