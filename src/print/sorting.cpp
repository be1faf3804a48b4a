// The order of the rows of a Selection.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "print/selection.hpp"

namespace sylver {
namespace {

// Numbers before undecided values, and those before nulls, whichever way the numbers go.
std::strong_ordering order_of(std::int64_t a, std::int64_t b, bool descends) {
  if (a <= kUndecided || b <= kUndecided) return b <=> a;
  return descends ? b <=> a : a <=> b;
}

std::strong_ordering order_of(std::span<const std::int64_t> a, std::span<const std::int64_t> b,
                              bool descends) {
  if (descends) std::swap(a, b);
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace

Selection::SortKey Selection::sort_key_for(const std::string& item) const {
  const std::string spelled = replace_all(item, "−", "-");
  const bool has_sign = spelled.starts_with('-') || spelled.starts_with('+');
  const std::string name(trimmed(std::string_view(spelled).substr(has_sign ? 1 : 0)));
  if (name.empty()) throw InputError("--sort has an empty item; write it as in 'm,-n'");
  for (const std::string& spelling : {name, lower_case(name)}) {
    if (const std::optional<std::size_t> column = find_column(schema_, spelling))
      return {column, {}, spelled.starts_with('-')};
  }
  // A minus sign is part of any other expression, and so turns its order around.
  return {std::nullopt, Expression::parse_column(spelled.starts_with('+') ? name : spelled, table_.schema)};
}

void Selection::for_each(const Visitor& visit, const Visitor& unjudged) const {
  // They take some 200 bytes each.
  constexpr std::int64_t kMostSortedRows = 10'000'000;
  if (!is_sorted()) return for_each_as_stored(visit, unjudged);

  Batch rows(schema_);
  std::vector<bool> is_judged;
  std::vector<std::vector<std::int64_t>> computed(sort_keys_.size());
  RowValues reader = values_of(table_);
  const auto keep = [&](const RowView& row, bool judged) {
    if (std::ssize(is_judged) == kMostSortedRows)
      throw InputError(fmt::format("at most {} rows can be sorted; choose a part with --where",
                                   format_count(kMostSortedRows)));
    rows.push_row_of(row.batch, row.row, schema_);
    is_judged.push_back(judged);
    for (std::size_t key = 0; key < sort_keys_.size(); ++key) {
      if (!sort_keys_[key].formula) continue;
      // The filter may be what guards a division.
      const Value value =
          judged ? sort_keys_[key].formula->evaluate(reader.of(row.batch, row.row)) : Value::undecided();
      computed[key].push_back(value.state == Value::State::undecided ? kUndecided : value.number);
    }
  };
  for_each_as_stored([&](const RowView& row) { keep(row, true); },
                     unjudged ? [&](const RowView& row) { keep(row, false); } : Visitor());

  const auto order_by = [&](std::size_t key, std::size_t a, std::size_t b) {
    const auto& [column, formula, descends] = sort_keys_[key];
    if (!column) return order_of(computed[key][a], computed[key][b], descends);
    const Column& cells = rows.columns[*column];
    return schema_[*column].type == ColumnType::list ? order_of(cells.list(a), cells.list(b), descends)
                                                     : order_of(cells.values[a], cells.values[b], descends);
  };
  std::vector<std::size_t> order(rows.rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    for (std::size_t key = 0; key < sort_keys_.size(); ++key) {
      if (const std::strong_ordering by_key = order_by(key, a, b); std::is_neq(by_key))
        return std::is_lt(by_key);
    }
    return false;
  });
  // A row that the filter cannot judge may belong anywhere, so it is heard of before all others.
  std::stable_partition(order.begin(), order.end(), [&](std::size_t row) { return !is_judged[row]; });
  for (const std::size_t row : order) (is_judged[row] ? visit : unjudged)({schema_, rows, row});
}

}  // namespace sylver
