// The last step of a row: `where`, `expect`, the tallies, `keep`, and the file.
#pragma once

#include "job/config/job.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// One row of a census's table of counts.
struct CensusCount {
  std::int64_t positions = 0;
  std::int64_t p_positions = 0;
  std::int64_t quiet_ends = 0;
  std::int64_t unknown = 0;
};

/// Everything that is summed over the rows of a table. It is stored in the table's attributes.
struct Tally {
  TableSummary summary;
  /// By genus or Frobenius number.
  std::map<Number, CensusCount> counts{};

  Attributes to_attributes() const;
  static Tally from_attributes(const std::string& name, const Attributes& attributes);
};

class TableSink {
 public:
  /// Starts the table in `writer`, or with `earlier` goes on with the one that it has open.
  TableSink(const TableDefinition& table, bool has_infinite_rows, TableFileWriter& writer,
            const std::optional<Tally>& earlier = std::nullopt);

  void add(const Candidate& candidate, const Verdict& verdict);

  /// Writes the rows that are waiting, and the tally.
  void flush();
  /// For a census that counts its positions by itself. `limit` is why some are unknown.
  void replace_counts(const std::map<Number, CensusCount>& counts, Limit limit);
  /// Flushes, and adds a census's table of counts.
  TableSummary finish();

 private:
  Truth judge(const Candidate& candidate, const Verdict& verdict);
  void count(const Candidate& candidate, const Verdict& verdict);
  void write_attributes();
  void write_counts(const Census& census);

  const TableDefinition& table_;
  RowLayout stored_;
  TableFileWriter& writer_;
  Tally tally_;
  Batch waiting_;
  RowValues values_;
  Batch judged_;
};

}  // namespace sylver
