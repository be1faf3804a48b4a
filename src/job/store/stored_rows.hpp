// Verdicts that were stored earlier, in a checkpoint, a shard or a result, and when they still stand.
#pragma once

#include <optional>

#include "job/segments.hpp"
#include "table/table_file.hpp"

namespace sylver {

using Verdicts = std::vector<std::optional<Verdict>>;

/// The attributes that record under which settings a table's rows were found.
Attributes stamp_of(const Settings& settings);
/// The same attributes, out of those of a stored table.
Attributes stamp_in(const Attributes& attributes);

/// Whether the rows of a stored table came from the method that `settings` ask for.
bool has_same_method(const Attributes& stored, const Settings& settings);
/// Whether a search now could add nothing: no row is pending, none is limited by less than it would be now,
/// and none can have a fault of the release that wrote it.
bool stands(const Attributes& stored, const TableDefinition& table);

enum class Trust : std::uint8_t {
  /// The job's own earlier work, if by the same method. Limited rows are taken unless a limit has been
  /// raised.
  own,
  /// Any job's finished rows, where they hold what is asked for now.
  finished_rows,
  /// The job's own work, limited or not.
  everything,
};

/// Finds the rows of a segment by their positions.
class RowFinder {
 public:
  explicit RowFinder(const Segment& segment) : segment_(segment) {}

  const Segment& segment() const { return segment_; }
  /// The first call sorts the rows.
  std::span<const std::uint32_t> rows_of(std::span<const Number> generators);

 private:
  const Segment& segment_;
  std::vector<std::uint32_t> sorted_;
};

/// Fills in the verdicts that `stored` has for the segment's positions.
void recall(const TableFileReader& file, const TableInfo& stored, Trust trust, const Settings& settings,
            RowFinder& finder, Verdicts& verdicts);

/// Adds a table of the positions that have verdicts.
void write_verdicts(TableFileWriter& file, const std::string& name, const Settings& settings,
                    const Segment& segment, const Verdicts& verdicts);

}  // namespace sylver
