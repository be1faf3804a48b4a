// The last step of a row: `where`, `expect`, the tallies, `keep`, and the file.
#pragma once

#include "facts/provenance.hpp"
#include "job/definition/job.hpp"
#include "job/rows/tally.hpp"
#include "table/seal.hpp"

namespace sylver {

class TableSink {
 public:
  /// Starts the table in `writer`. To resume, `begun` describes the unfinished table that `writer` has open.
  TableSink(const TableDefinition& table, bool has_infinite_rows, TableFileWriter& writer, Sources& sources,
            const TableInfo* begun = nullptr);

  /// Returns whether the row is kept.
  bool add(const Candidate& candidate, const Verdict& verdict, const SourceSet& sources = {});
  /// For a table of DirectRows.
  void add(const Batch& rows);

  /// Writes the rows that are waiting, and the tally.
  void flush();
  /// For a census that counts its positions by itself. `limit` is why `unlisted` of them are unknown and have
  /// no rows, and why `unjudged` others are counted but were not put to `expect`.
  void replace_counts(std::map<Number, CensusCount> counts, std::int64_t unlisted, std::int64_t unjudged,
                      Limit limit);
  Tally& tally() { return tally_; }
  /// For what the table rests on beyond its rows.
  void rest_on(const SourceSet& sources) { provenance_.add_to_table(sources); }
  /// Flushes, and adds a census's table of counts.
  void finish();

 private:
  Truth judge(const Candidate& candidate, const Verdict& verdict);
  Truth judge(std::span<const Value> row, const std::function<std::string()>& describe);
  const Schema& stored_schema() const { return table_.source.direct ? table_.schema() : stored_.schema(); }
  void count(const Candidate& candidate, const Verdict& verdict);
  void write_waiting();
  void write_attributes(const Seal& seal);
  void write_counts(const Census& census);

  const TableDefinition& table_;
  RowLayout stored_;
  TableFileWriter& writer_;
  Tally tally_;
  Batch waiting_;
  RowValues values_;
  Batch judged_;
  const Sources& sources_;
  Provenance provenance_;
  Seal seal_;
};

}  // namespace sylver
