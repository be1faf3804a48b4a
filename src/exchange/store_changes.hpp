// What `sylver facts` does to a store.
#pragma once

#include "exchange/import.hpp"
#include "sylver/paths.hpp"

namespace sylver {

/// A store, and all its facts and claims.
class OpenStore {
 public:
  /// Throws FileError and Contradiction.
  OpenStore(const std::filesystem::path& folder, Notice notice);

  const FactBase& facts() const { return facts_; }
  std::size_t compact() { return store_.compact(facts_.sources()); }
  /// Writes the facts, but no claim, as the table `facts` of a result, which the other commands read.
  void write_as_result(const std::filesystem::path& file) const;

 private:
  FactStore store_;
  FactBase facts_;
};

/// Adds stores, proofs, results and text tables, and tells how many facts and claims are new. What another
/// store has withdrawn is withdrawn here too. Nothing else is added if any of them contradicts the store or a
/// theorem: then it throws Contradiction.
void add_to_store(const std::filesystem::path& folder, const Paths& files,
                  std::optional<std::chrono::milliseconds> time_limit, const SearchContext& context,
                  const Notice& notice);

/// Withdraws the sources with that id or name, and with them all that rests on them. Returns them. Throws
/// InputError if there is none. It works on a store that contradicts itself.
std::vector<Source> withdraw_source(const std::filesystem::path& store, const std::string& source);

}  // namespace sylver
