// The last step of a row: `where`, `expect`, the tallies, `keep`, and the file.
#pragma once

#include "job/definition/job.hpp"
#include "job/rows/tally.hpp"

namespace sylver {

class TableSink {
 public:
  /// Starts the table in `writer`, or with `earlier` goes on with the one that it has open.
  TableSink(const TableDefinition& table, bool has_infinite_rows, TableFileWriter& writer,
            const std::optional<Tally>& earlier = std::nullopt);

  /// Returns whether the row is kept.
  bool add(const Candidate& candidate, const Verdict& verdict);
  /// For a table of DirectRows.
  void add(const Batch& rows);

  /// Writes the rows that are waiting, and the tally.
  void flush();
  /// For a census that counts its positions by itself. `limit` is why some are unknown, `unlisted` of them
  /// with no rows.
  void replace_counts(std::map<Number, CensusCount> counts, std::int64_t unlisted, Limit limit);
  Tally& tally() { return tally_; }
  /// For rows that were found elsewhere: records the least limits among all that this is told.
  void lower_stamp(const Attributes& stamp);
  /// Flushes, and adds a census's table of counts.
  void finish();

 private:
  Truth judge(const Candidate& candidate, const Verdict& verdict);
  Truth judge(std::span<const Value> row, const std::function<std::string()>& describe);
  const Schema& stored_schema() const { return table_.source.direct ? table_.schema() : stored_.schema(); }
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
  std::optional<Attributes> stamp_;
};

}  // namespace sylver
