// One file of a store. docs/results.md gives its layout.
#pragma once

#include "facts/fact_base.hpp"
#include "table/table_file.hpp"

namespace sylver {

inline constexpr FileFormat kFactsFormat{"sylver facts", 1};

struct FactRecord {
  Generators position;
  /// Its sources are indices into FactFile::sources.
  SourcedFact known;
};

struct FactFile {
  /// Throws as TableFileReader does.
  static FactFile read(const std::filesystem::path& path);
  /// Throws FileError.
  void write(const std::filesystem::path& path) const;

  std::vector<Source> sources{};
  std::vector<FactRecord> facts{};
  std::vector<FactRecord> claims{};
  /// The ids of sources that no longer count, in this file or in any other.
  std::vector<std::string> withdrawn{};
};

}  // namespace sylver
