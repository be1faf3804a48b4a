// The one reader of the tables and lists that people write, for `solve --file`, `list` tables and `compare`.
// docs/reading.md lists the formats. Each becomes the same thing: headings, and rows of cells under them.
//
// No row is dropped or given another meaning in silence. A line that could be read in two ways is refused,
// with both, and every line that is no row is counted.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/text/text_file.hpp"
#include "sylver/position.hpp"

namespace sylver {

using Cells = std::vector<std::string>;

struct Header {
  /// In lower case, with _ for spaces and hyphens. Synonyms get our name: "Generators" becomes "position".
  Cells names;

  /// Throws InputError if two columns have the name.
  std::optional<std::size_t> column(std::string_view name) const;
  bool has(std::string_view name) const;
};

struct WrittenRow {
  std::size_t line;
  /// Absent where the header has no column `position`.
  std::optional<Position> position;
  /// One for each heading.
  const Cells& cells;
  /// Whether a star follows the position, as in {8,10,22}*, which marks it as long.
  bool has_star = false;
};

/// What the caller expects of a file, and the functions that take its rows. An InputError from `start` or
/// `add` is given the file and the line.
struct TableConsumer {
  /// Headings that identify a row, beside `position`. The header is the line that has one of them.
  Cells key_names{};
  /// What the user says that the columns are, in a file that does not name them.
  Cells given_names{};
  /// A b-file of the OEIS has an index and a value on each line. These name the two unless the file says
  /// otherwise; empty if a b-file is of no use.
  Cells b_file_names{};
  /// Called before the first row, and again wherever the columns change.
  std::function<void(const Header&)> start{};
  std::function<void(const WrittenRow&)> add{};
};

struct ReadingReport {
  std::int64_t rows = 0;
  /// Titles, comments, notes and repeated headers. Blank lines and ruled lines do not count.
  std::int64_t skipped_lines = 0;
  /// The numbers of the first few of them.
  std::vector<std::size_t> first_skipped{};
  /// Choices that the reader made, which the user should hear of.
  std::vector<std::string> notes{};
};

/// Takes linear time, and keeps no row. Throws InputError, with the line.
ReadingReport read_written_table(const TextFile& file, const TableConsumer& consumer);

/// The positions of a list or table, in order.
ReadingReport read_positions(const TextFile& file, const std::function<void(const Position&)>& add);

}  // namespace sylver
