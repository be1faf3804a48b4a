// One file of a store. docs/results.md gives its layout.
#pragma once

#include <span>

#include "facts/fact_base.hpp"
#include "table/table_file.hpp"

namespace sylver {

inline constexpr FileFormat kFactsFormat{"sylver facts", 2};

/// Its functions throw as those of TableFileReader do.
class FactFile {
 public:
  explicit FactFile(const std::filesystem::path& path) : file_(path, kFactsFormat) {}

  /// The ids of sources that no longer count, in this file or in any other.
  std::vector<std::string> withdrawn() const;
  /// The sources that its records rest on. Version 1 took files on trust, so it is read through for the
  /// proofs and results that nothing has confirmed.
  std::vector<Source> sources() const;
  /// Their indices in `all`, line by line.
  std::vector<std::uint32_t> indices_in(Sources& all) const;
  /// Visits the facts and claims in bounded memory, with indices into `all`. Returns their number.
  std::int64_t for_each(Sources& all, const std::function<void(FactRecord)>& visit) const;

 private:
  TableFileReader file_;
};

/// It lists the sources of the records, and `further` ones. Throws FileError.
void write_fact_file(const std::filesystem::path& path, const Sources& sources,
                     std::span<const FactRecord> records, const SourceSet& further,
                     const std::string& withdrawn_id = "");

}  // namespace sylver
