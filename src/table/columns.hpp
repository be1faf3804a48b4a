// Tables in memory: typed columns, a batch of rows at a time.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

/// Only a report computes a column of decimals, and no file holds one.
enum class ColumnType : std::uint8_t { integer, boolean, label, list, decimal };

/// Null, in a scalar column of any type.
inline constexpr std::int64_t kMissing = std::numeric_limits<std::int64_t>::min();

/// A value that applies but is not known, in a column that a report computes. No file holds it.
inline constexpr std::int64_t kUndecided = kMissing + 1;

/// A decimal is kept as the bits of its magnitude, with its sign. So cells compare as their decimals do.
inline std::int64_t cell_of_decimal(double decimal) {
  const auto magnitude = std::bit_cast<std::int64_t>(std::abs(decimal));
  return decimal < 0 ? -magnitude : magnitude;
}
inline double decimal_in(std::int64_t cell) {
  return std::copysign(std::bit_cast<double>(std::abs(cell)), static_cast<double>(cell));
}

struct ColumnSpec {
  std::string name;
  ColumnType type = ColumnType::integer;
  /// Whether it may hold kMissing. On the disk, a column of labels stores that as the code 0.
  bool nullable = false;
  /// Element c names the code c.
  std::vector<std::string> labels{};
  /// A family's variable.
  bool is_variable = false;
};

using Schema = std::vector<ColumnSpec>;

std::vector<std::string> names_of(const Schema& schema);
std::optional<std::size_t> find_column(const Schema& schema, std::string_view name);

struct Column {
  std::vector<std::int64_t> values;
  /// In a list column, row r is values[offsets[r]] up to values[offsets[r + 1]].
  std::vector<std::int64_t> offsets{0};

  std::span<const std::int64_t> list(std::size_t row) const {
    return std::span(values).subspan(offsets[row], offsets[row + 1] - offsets[row]);
  }
  void push_list(std::span<const std::int64_t> list) {
    values.insert(values.end(), list.begin(), list.end());
    offsets.push_back(std::ssize(values));
  }
};

struct Batch {
  explicit Batch(const Schema& schema) : columns(schema.size()) {}

  /// Appends a row, given the scalars of its first columns. The caller fills any others.
  void push(std::span<const std::int64_t> row);

  /// Appends a row of a batch with the same schema.
  void push_row_of(const Batch& other, std::size_t row, const Schema& schema);

  std::vector<Column> columns;
  std::size_t rows = 0;
};

}  // namespace sylver
