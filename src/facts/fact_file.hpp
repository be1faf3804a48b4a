// One file of a store. docs/internals/files.md gives its layout.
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

  /// The ids of the sources that this file withdraws. They stop counting in every other file too.
  std::vector<std::string> withdrawn() const;
  /// The sources that its records rest on. Version 1 of the format did not mark a source as unconfirmed, so
  /// in such a file the records are read to find out which are.
  std::vector<Source> sources() const;
  /// The index in `all` of each source that the file lists, in its order. New ones are added to `all`.
  std::vector<std::uint32_t> indices_in(Sources& all) const;
  /// Visits the facts and claims in bounded memory, with indices into `all`. Returns their number.
  std::int64_t for_each(Sources& all, const std::function<void(FactRecord)>& visit) const;

 private:
  TableFileReader file_;
};

/// The file lists the sources of the records and the `further` ones, and withdraws `withdrawn_id` unless that
/// is empty. Throws FileError.
void write_fact_file(const std::filesystem::path& path, const Sources& sources,
                     std::span<const FactRecord> records, const SourceSet& further,
                     const std::string& withdrawn_id = "");

}  // namespace sylver
