#include "print/counts.hpp"

#include <array>
#include <map>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "sylver/error.hpp"
#include "sylver/solve.hpp"

namespace sylver {
namespace {

constexpr std::array kCountNames{"positions", "p_positions", "unknown"};
using Counts = std::array<std::int64_t, kCountNames.size()>;

bool holds_counts(const TableInfo& table) { return !find_column(table.schema, "outcome"); }

void add_row(const RowView& row, bool is_of_counts, Counts& sums) {
  const std::int64_t outcome = row.scalar("outcome");
  const Counts of_position{1, outcome == static_cast<int>(Outcome::P),
                           outcome == static_cast<int>(Outcome::unknown)};
  for (std::size_t index = 0; index < sums.size(); ++index) {
    // A count is null where a census ran out of time.
    const std::int64_t count = is_of_counts ? row.scalar(kCountNames.at(index)) : of_position.at(index);
    sums.at(index) = count == kMissing || sums.at(index) == kUndecided ? kUndecided : sums.at(index) + count;
  }
}

// A census that keeps only its P-positions stores its unknown ones too, unless they are very many.
bool lacks_unknown_positions(const TableInfo& table) {
  const Attributes& tally = table.attributes;
  return !holds_counts(table) &&
         tally.integer("rows") < tally.integer("p_positions") + tally.integer("unknown");
}

Schema schema_of_counts(const Selection& rows, const std::vector<std::size_t>& keys) {
  Schema schema;
  for (const std::size_t key : keys) {
    const ColumnSpec& column = schema.emplace_back(rows.schema()[key]);
    if (column.type == ColumnType::list)
      throw InputError(fmt::format("{0} is a list; count by len({0}), min({0}) or max({0})", column.name));
  }
  for (const char* name : kCountNames) {
    if (find_column(schema, name))
      throw InputError(fmt::format("{} names a count; count by a column of another name", name));
    schema.push_back({name});
  }
  return schema;
}

}  // namespace

bool keeps_only_some_positions(const TableInfo& table) {
  const Attributes& tally = table.attributes;
  return !holds_counts(table) && tally.integer("rows") < tally.integer("p_positions") +
                                                             tally.integer("n_positions") +
                                                             tally.integer("unknown");
}

Selection count_by(const Selection& rows, const std::vector<std::size_t>& keys, const Query& query) {
  Schema schema = schema_of_counts(rows, keys);
  const bool is_of_counts = holds_counts(rows.table());
  struct Group {
    Counts counts{};
    std::int64_t unjudged = 0;
  };
  std::map<std::vector<std::int64_t>, Group> groups;
  std::vector<std::int64_t> values;
  const auto group_of = [&](const RowView& row) -> Group& {
    values.clear();
    for (const std::size_t key : keys)
      values.push_back(rows.is_undecided(row, key) ? kUndecided : row.scalar(key));
    Group& group = groups[values];
    if (groups.size() > kMostCountedValues)
      throw InputError(
          fmt::format("there are over {} different values to count by", format_count(kMostCountedValues)));
    return group;
  };
  bool has_unjudged = false;
  rows.for_each([&](const RowView& row) { add_row(row, is_of_counts, group_of(row).counts); },
                [&](const RowView& row) {
                  ++group_of(row).unjudged;
                  has_unjudged = true;
                });
  if (has_unjudged) schema.push_back({"undecided"});
  const bool lacks_n_positions = keeps_only_some_positions(rows.table());
  Batch batch(schema);
  for (auto& [key, group] : groups) {
    if (lacks_n_positions) group.counts.front() = kUndecided;
    if (lacks_unknown_positions(rows.table())) group.counts.back() = kUndecided;
    values = key;
    values.insert(values.end(), group.counts.begin(), group.counts.end());
    if (has_unjudged) values.push_back(group.unjudged);
    batch.push(values);
  }
  Selection counted(rows, std::move(schema), std::move(batch), query);
  if (lacks_n_positions) counted.add_caveat("The table keeps no N-positions, so they cannot be counted.");
  return counted;
}

}  // namespace sylver
