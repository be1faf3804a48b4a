#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace sylver {

/// Null, a truth value, a number, a label such as "P", or a list such as a position's generators.
/// A list that is not known is null: empty `winning_moves` say that no move wins.
using Cell = std::variant<std::monostate, bool, std::int64_t, std::string, std::vector<std::int64_t>>;

/// Cells by the names of their columns.
using TableRow = std::map<std::string, Cell>;

struct TableDescription {
  std::string name;
  std::vector<std::string> columns;
  std::int64_t rows = 0;
  /// Whether no row was cut short by a limit.
  bool complete = false;
};

/// A whole column, for programs that work on arrays.
struct ResultColumn {
  enum class Kind : std::uint8_t { integer, boolean, label, list };
  static constexpr std::int64_t kNull = INT64_MIN;

  std::string name;
  Kind kind = Kind::integer;
  /// A label is its index in `labels`.
  std::vector<std::int64_t> values{};
  std::vector<std::string> labels{};
  /// In a column of lists, row r is values[offsets[r]] up to values[offsets[r + 1]].
  std::vector<std::int64_t> offsets{};
  /// In a column of lists, whether the list of row r is not known. Such a row has no values.
  std::vector<bool> is_null{};
};

// These throw InputError for a missing file or table, and FileError for a damaged file, or a table that rests
// on a withdrawn source. HDF5 is not thread-safe: call these and run_job from one thread at a time.

/// The tables of a result file.
std::vector<TableDescription> list_tables(const std::filesystem::path& file);

/// Visits the rows of a table in order, in constant memory.
void read_table(const std::filesystem::path& file, const std::string& table,
                const std::function<void(const TableRow&)>& visit);

std::vector<ResultColumn> read_columns(const std::filesystem::path& file, const std::string& table);

/// A configuration that makes the file's tables again. It is the stored text, unless flags changed the job or
/// a table was read from a list: then those settings and positions are written into it, and its comments are
/// lost.
std::string stored_configuration(const std::filesystem::path& file);

}  // namespace sylver
