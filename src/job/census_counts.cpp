#include "job/census_counts.hpp"

#include <fmt/format.h>

#include "facts/fact_base.hpp"

namespace sylver {

CensusCounts count_census(const Census& census, const Sweep* sweep, const Budget& budget) {
  budget.report("counting");
  const bool by_genus = census.invariant == Invariant::genus;
  const int decided = sweep != nullptr ? sweep->decided_genus() : 0;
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
  for (int genus = 1; genus <= std::min(decided, last); ++genus) {
    if (by_genus) {
      p_positions[genus] = sweep->p_position_count(genus);
    } else {
      sweep->for_each_p_position(genus, [&](const Gaps& gaps) { ++p_positions[gaps.highest()]; });
    }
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

CensusCounts finished_counts(const Census& census, const std::vector<const StoredRows*>& files, Keep kept) {
  CensusCounts counts;
  for (const StoredRows* file : files) {
    for (const std::string& name : file->file().tables) {
      if (!name.ends_with("_counts") ||
          (kept != Keep::counts && !file->file().has(name.substr(0, name.rfind('_')))))
        continue;
      const Attributes& stored = file->reader().table(name).attributes;
      if (stored.text("census") != family_of(census)) continue;
      for (const auto& [value, count] : Tally::from_attributes(name, stored).counts) {
        if (count.unknown == 0) counts[value] = count;
      }
    }
  }
  return counts;
}

std::int64_t confirmed_in_census(const TableDefinition& table, const Tally& earlier, const Tally& now) {
  std::int64_t confirmed = 0;
  for (const auto& [value, count] : now.counts) {
    const auto other = earlier.counts.find(value);
    if (other == earlier.counts.end() || other->second.unknown != 0 || count.unknown != 0 ||
        other->second.positions != count.positions)
      continue;
    if (other->second.p_positions != count.p_positions) {
      throw Contradiction(
          fmt::format("the earlier census {} and this check contradict each other at {}: they count {} and "
                      "{} P-positions",
                      table.name, value, other->second.p_positions, count.p_positions));
    }
    confirmed += count.positions;
  }
  return confirmed;
}

}  // namespace sylver
