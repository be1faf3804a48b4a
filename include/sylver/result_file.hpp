#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sylver/error.hpp"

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
  enum class Kind : std::uint8_t { integer, boolean, label, list, decimal };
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
  /// In place of `values`, for a ratio that a query computes. A null is NaN.
  std::vector<double> decimals{};
};

struct ResultTable {
  std::string name;
  /// Whether no row was cut short by a limit.
  bool complete = false;
  std::vector<ResultColumn> columns{};
};

/// A part of a result file, chosen as by the flags of `sylver export`.
struct TableQuery {
  /// Needed only where the file has several.
  std::optional<std::string> table{};
  /// A condition, such as "gcd == 1".
  std::optional<std::string> where{};
  /// Stored or computed, such as "position,least=min(winning_moves)".
  std::optional<std::string> columns{};
  /// In place of the rows, counts the positions and P-positions for each value of these columns.
  std::optional<std::string> count_by{};
  /// Columns or expressions, such as "m,-n". A minus sign puts the largest first.
  std::optional<std::string> sort{};
};

/// How `sylver export` prints it.
struct ExportOptions {
  std::string format = "csv";
  std::string layout = "rows";
  /// As plain text, or else in LaTeX, which is passed on as it is.
  std::optional<std::string> caption{};
  std::optional<std::string> latex_caption{};
  std::optional<std::string> label{};
};

// These throw InputError for a missing file or table, and FileError for a damaged file, or a table that rests
// on a withdrawn source. HDF5 is not thread-safe: call these and run_job from one thread at a time.

/// The tables of a result file.
std::vector<TableDescription> list_tables(const std::filesystem::path& file);

/// Visits the rows of a table in order, in constant memory.
void read_table(const std::filesystem::path& file, const std::string& table,
                const std::function<void(const TableRow&)>& visit);

std::vector<ResultColumn> read_columns(const std::filesystem::path& file, const std::string& table);

// Of a job that has not yet written its file, these two give the rows so far. `notice` hears of that, and of
// rows that are cut short or that the filter cannot judge. A computed value that is undecided is null.
ResultTable read_result(const std::filesystem::path& file, const TableQuery& query = {},
                        const Notice& notice = {});
void export_table(const std::filesystem::path& file, std::ostream& out, const TableQuery& query = {},
                  const ExportOptions& options = {}, const Notice& notice = {});

/// The figure that `sylver plot` draws of a table, in SVG.
std::string plot_table(const std::filesystem::path& file, const TableQuery& query = {},
                       const std::string& caption = {}, const Notice& notice = {});

/// Writes what `draw` returns. Unless `overwrite` is set, it first refuses a file that is no figure of ours.
void save_figure(const std::filesystem::path& file, bool overwrite, const std::function<std::string()>& draw);

/// How many of their rows are of each kind.
struct ComparisonSummary {
  std::int64_t agree = 0;
  std::int64_t disagree = 0;
  std::int64_t undecided = 0;
  /// Not in our tables.
  std::int64_t absent = 0;
  /// What `sylver compare` prints.
  std::string report{};
};

/// Holds `theirs`, a table in text or another result, against the tables of `file`, or against the one that
/// the query names. If their text has no headings, `query.columns` supplies them.
ComparisonSummary compare_tables(const std::filesystem::path& file, const std::filesystem::path& theirs,
                                 const TableQuery& query = {}, const Notice& notice = {});

/// A configuration that makes the file's tables again. It is the stored text, unless flags changed the job or
/// a table was read from a list: then those settings and positions are written into it, and its comments are
/// lost.
std::string stored_configuration(const std::filesystem::path& file);

}  // namespace sylver
