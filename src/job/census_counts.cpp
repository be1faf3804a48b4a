#include "job/census_counts.hpp"

#include <fmt/format.h>

#include "base/machine/instruction_set.hpp"
#include "facts/fact_base.hpp"

namespace sylver {

CensusCounts count_census(const Census& census, const CensusSweep& swept, const Budget& budget) {
  budget.report("counting");
  const bool by_genus = census.invariant == Invariant::genus;
  const int decided = swept.decided_genus;
  const int last = census.bounds.max_genus;
  std::vector<SemigroupCount> totals;
  const auto count_to = [&](int value, const Budget& within) {
    const TreeBounds bounds{census.bounds.root, value, by_genus ? std::max(2 * value - 1, 0) : value};
    totals = count_semigroups(bounds, census.invariant, decided, [&] { within.check(); });
  };
  // No genus is above the Frobenius number, so by either invariant these values are decided.
  count_to(std::min(decided, last), Budget(budget.context(), std::nullopt));
  limit_of([&] {
    for (int value = decided; value < last;) {
      value = std::min(value + 2 + value / 32, last);
      count_to(value, budget);
    }
  });

  std::vector<std::int64_t> p_positions(last + 1);
  if (swept.sweep && last > 0) {
    swept.sweep->for_each_p_position(Budget(budget.context(), std::nullopt), [&](const Gaps& gaps) {
      run_with_instruction_set(false, [&] { ++p_positions[by_genus ? gaps.count() : gaps.highest()]; });
    });
  }
  CensusCounts counts;
  for (Number index = 0; index < census.values.size(); ++index) {
    const Number value = census.values[index];
    counts[value] = value < std::ssize(totals) ? CensusCount{totals[value].positions, p_positions[value],
                                                             totals[value].quiet_ends, totals[value].deep}
                                               : kUncounted;
  }
  return counts;
}

CensusCounts read_counts(const TableFileReader& file, const TableInfo& counts) {
  CensusCounts all;
  file.for_each_batch(counts, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const auto cell = [&](const char* name) {
        return batch.columns[find_column(counts.schema, name).value_or(0)].values[row];
      };
      all[batch.columns.front().values[row]] = {cell("positions"), cell("p_positions"), cell("quiet_ends"),
                                                cell("unknown")};
    }
  });
  return all;
}

void add_known_counts(KnownCounts& known, const TableFileReader& file, const TableInfo& counts,
                      const SourceSet& sources, bool recalls_rows) {
  // A census that keeps only counts has no rows, whatever it found.
  const TableInfo* rows = file.find(counts.name.substr(0, counts.name.rfind('_')));
  const bool lists_p_positions = recalls_rows && rows != nullptr && rows->rows > 0;
  for (const auto& [value, count] : read_counts(file, counts)) {
    if (count.unknown == 0 && (lists_p_positions || !known.contains(value)))
      known[value] = {count, sources, lists_p_positions};
  }
}

// It struck a census that keeps only counts, where a sweep was cut short or left pending. With no sweep at
// all, the last value has no P-position.
bool may_have_inferred_counts(const TableInfo& stored) {
  const Attributes& attributes = stored.attributes;
  if (attributes.integer("revision") >= 2 || !attributes.contains("census") || attributes.integer("rows") > 0)
    return false;
  std::int64_t last_p_positions = 0;
  for (const auto& [value, count] : Tally::from_attributes(stored.name, attributes).counts) {
    if (count.unknown == 0) last_p_positions = count.p_positions;
  }
  return last_p_positions == 0 || (attributes.contains("expect") && attributes.integer("complete") == 0);
}

std::int64_t confirmed_in_census(const TableDefinition& table, const KnownCounts& earlier,
                                 const CensusCounts& now) {
  std::int64_t confirmed = 0;
  for (const auto& [value, count] : now) {
    const auto other = earlier.find(value);
    if (other == earlier.end() || count.unknown != 0) continue;
    const CensusCount& then = other->second.count;
    if (then.positions != count.positions || then.p_positions != count.p_positions) {
      throw Contradiction(fmt::format(
          "an earlier census and this run of {} contradict each other at {}: they count {} P-positions among "
          "{}, "
          "and {} among {}",
          table.name, value, then.p_positions, then.positions, count.p_positions, count.positions));
    }
    confirmed += count.positions;
  }
  return confirmed;
}

}  // namespace sylver
