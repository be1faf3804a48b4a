// Rows are how facts are stored in bulk. This is the one way from a stored row back to a fact, and it keeps
// the row's sources.
#pragma once

#include "facts/provenance.hpp"
#include "job/rows/row_layout.hpp"
#include "job/rows/tally.hpp"
#include "search/workload.hpp"

namespace sylver {

/// Goes up when a release corrects a fault that stored tables may have. docs/internals/files.md lists them.
inline constexpr std::int64_t kRevision = 2;

/// Whether a row with this multiplicity may be wrong, by a fault of the release that wrote its table.
bool may_have_overflowed(const Attributes& stored, Number multiplicity);

class StoredFacts {
 public:
  /// `of_file` are sources that every row rests on beside its own, such as a reused file. Throws DamagedFile.
  StoredFacts(const std::filesystem::path& file, const TableInfo& table, Sources& sources, SourceSet of_file);

  std::span<const Number> generators(const Batch& batch, std::size_t row) const {
    return batch.columns[position_column_].list(row);
  }
  /// What a row proves, and the limit that ended its search. `start` is the index of the batch in its table.
  /// Absent if it rests on a withdrawn source, or is not to be believed for another reason.
  std::optional<std::pair<SourcedFact, Limit>> fact(const Position& position, const Batch& batch,
                                                    std::int64_t start, std::size_t row) const;

 private:
  const Attributes& stamp_;
  const Sources& sources_;
  RowReader reader_;
  std::size_t position_column_;
  Provenance provenance_;
  SourceSet of_file_;
  /// Absent where the default applied.
  std::optional<Moves> moves_asked_;
};

/// Adds to `file` a table of the rows of `work`, with their sources, and no more columns than those need.
void write_known_rows(TableFileWriter& file, const std::string& name, const Workload& work,
                      const CrossCheckCounts& counts);

}  // namespace sylver
