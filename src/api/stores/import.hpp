// How files come into a store. What comes from outside is a fact only once it has been confirmed here, and
// until then a claim.
#pragma once

#include "base/budget/budget.hpp"
#include "facts/fact_store.hpp"

namespace sylver {

/// Whether `path` is another store, or one file of a store.
bool is_store(const std::filesystem::path& path);

/// If it is a result: what is withdrawn in the stores that its job read.
std::set<std::string> withdrawals_behind(const std::filesystem::path& path);

/// What an import works with.
struct Intake {
  Sources& sources;
  /// For the checker, and for each search.
  std::optional<std::chrono::milliseconds> time_limit;
  const SearchContext& context;
  const Notice& notice;
};

/// What a proof, a result or a text table says, but for what a theorem gives:
///
/// - A proof gives facts if the checker confirms it in time.
/// - A result must pass `verify`. That solves only a sample again, so a row gives a fact only if a new
///   search finds the same.
/// - A text table gives claims.
///
/// Throws InputError, Stopped, and FileError if a fault is found.
std::vector<FactRecord> import_file(const std::filesystem::path& path, const Intake& intake);

}  // namespace sylver
