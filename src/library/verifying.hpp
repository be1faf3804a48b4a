// Checks a file of either kind, for the command `verify` and the public function alike.
#pragma once

#include "audit/audit.hpp"
#include "sylver/solver.hpp"

namespace sylver {

bool is_proof_file(const std::filesystem::path& path);

/// `lists_rows` is for the proof of a table. Throws InputError if the file is no proof that the checker
/// reads.
Verification verify_proof(const std::filesystem::path& path, bool lists_rows, const SearchContext& context);

/// Throws FileError if the file is damaged, or too large for the memory.
Verification verify_result(const std::filesystem::path& path, const AuditOptions& options,
                           const SearchContext& context);

}  // namespace sylver
