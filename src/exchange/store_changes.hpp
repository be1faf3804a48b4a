// What `sylver facts` does to a store.
#pragma once

#include "facts/fact_store.hpp"

namespace sylver {

struct Added {
  std::int64_t facts = 0;
  std::int64_t claims = 0;
};

/// Adds files from import_file() to a store, of which `facts` has read all. If they contradict it, or a
/// theorem, nothing is added: it throws Contradiction. A claim that a fact refutes is only named to `notice`.
Added add_to_store(std::vector<FactFile> files, FactStore& store, FactBase& facts,
                   const FactStore::Notice& notice);

/// Withdraws the sources with that id or name, and with them all that rests on them. Returns them. Throws
/// InputError if there is none. It works on a store that contradicts itself.
std::vector<Source> withdraw_source(const std::filesystem::path& store, const std::string& source,
                                    const FactStore::Notice& notice);

/// Writes the facts, but no claim, as the table `facts` of a result, which the other commands read.
void write_as_result(const FactBase& facts, const std::filesystem::path& file);

}  // namespace sylver
