// The checks behind the public verify(), where other parts of api/ need them.
#pragma once

#include "job/definition/job.hpp"
#include "proof/audit/audit.hpp"
#include "proof/proof.hpp"
#include "sylver/solver.hpp"

namespace sylver {

bool is_proof_file(const std::filesystem::path& path);

/// The assertions and the strategy set of the proof of one position, once the checker has confirmed it.
/// Throws InputError if it is another kind of file, FileError if it is wrong, and NotProved if the check
/// meets a limit.
Proof read_checked_proof(const std::filesystem::path& path, const Budget& budget);

/// For results that are to be reused or added to a store: the checks of `verify`, with a bound on
/// the time for solving rows again. Throws FileError if they find a fault.
void require_no_fault(const TableFileReader& file, std::chrono::milliseconds time,
                      const SearchContext& context);
/// Calls require_no_fault() on each file that a job reuses, unless all its tables are cross-checks (see
/// is_cross_check()). Throws InputError too, if one is neither a result nor a stopped job.
void check_reused(const Job& job, const JobOptions& options);

}  // namespace sylver
