#include "proof/audit/tallies.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/census_counts.hpp"
#include "search/sweeps.hpp"

namespace sylver {
namespace {

// As TableSink counts: a row that `where` may yet drop is no counterexample.
Expectation count_again(const TableFileReader& file, const TableInfo& table, const Expression& expect,
                        const std::vector<Expression>& where, const Budget& budget) {
  Expectation found;
  RowValues values(table.schema, table.attributes.integer("moves", -1) == static_cast<int>(Moves::least));
  file.for_each_batch(table, [&](const Batch& batch) {
    budget.check();
    for (std::size_t index = 0; index < batch.rows; ++index) {
      const std::span<const Value> row = values.of(batch, index);
      const Truth holds = expect.test(row);
      const auto admits = [&](const Expression& filter) { return filter.test(row) == Truth::yes; };
      ++(holds == Truth::yes                                        ? found.holds
         : holds == Truth::no && std::ranges::all_of(where, admits) ? found.fails
                                                                    : found.undecided);
    }
  });
  return found;
}

// The family is written as "genus gcd 1 contains {7}".
std::optional<Census> finite_census_of(const TableInfo& counts) {
  const std::vector<std::string> words = split(counts.attributes.text("census"), ' ');
  if (words.size() != 5 || words[2] != "1") return std::nullopt;
  return Census{{Position::parse(words[4])}, words[0] == "genus" ? Invariant::genus : Invariant::frobenius};
}

Census ending_at(Census census, int last) {
  census.bounds.max_genus = last;
  census.bounds.max_frobenius = census.invariant == Invariant::genus ? std::max(2 * last - 1, 0) : last;
  census.values = {1, last, 1};
  return census;
}

}  // namespace

Findings check_expectation(const TableFileReader& file, const TableInfo& table,
                           const TableDefinition* definition, const Budget& budget) {
  const TableSummary stated = Tally::from_attributes(table.name, table.attributes).summary;
  const Expectation& said = stated.expectation.value();
  const std::int64_t judged = stated.p_positions + stated.n_positions + stated.unknown;
  if (said.holds + said.fails + said.undecided != judged) {
    return {fmt::format("the tallies of its expect add up to {}, but it has {}",
                        said.holds + said.fails + said.undecided, format_count(judged, "position"))};
  }
  if (!find_column(table.schema, "outcome")) {
    const TableInfo* rows = file.find(table.name.substr(0, table.name.rfind('_')));
    if (rows != nullptr && rows->attributes.integer("expect_holds") == said.holds &&
        rows->attributes.integer("expect_fails") == said.fails)
      return {};
    if (rows != nullptr) return {"the tallies of its expect differ from those of " + rows->name};
  }
  if (!find_column(table.schema, "outcome") || table.rows != judged)
    return {.unchecked = "the tallies of its expect (the file does not keep all the rows that they count)"};

  Expectation found;
  try {
    std::vector<Expression> where;
    for (const Condition& filter : definition != nullptr ? definition->where : std::vector<Condition>())
      where.push_back(Expression::parse_condition(filter.expression.text(), table.schema));
    found = count_again(file, table, Expression::parse_condition(said.text, table.schema), where, budget);
  } catch (const InputError& error) {
    return {.unchecked = fmt::format("the tallies of its expect ({})", error.what())};
  }
  // Without the filters, a counterexample cannot be told from a row that they may yet drop.
  const bool may_be_dropped = definition == nullptr && table.attributes.integer("complete") == 0;
  if (found.holds == said.holds &&
      (found.fails == said.fails || (may_be_dropped && found.fails > said.fails)))
    return {};
  return {
      fmt::format("it says that its expect holds in {} and fails in {}, but it holds in {} and fails in {}",
                  format_count(said.holds, "row"), said.fails, found.holds, found.fails)};
}

Findings check_counts(const TableFileReader& file, const TableInfo& counts, const SearchContext& context) {
  constexpr double kMostPositions = 2e7;
  Findings findings{.unchecked =
                        fmt::format("its {} (the file does not keep all the positions that they count)",
                                    format_count(counts.rows, "row"))};
  const std::optional<Census> family = finite_census_of(counts);
  const CensusCounts stated = read_counts(file, counts);
  if (!family || stated.empty()) return findings;
  const Budget untimed(context, std::nullopt);
  int last = 1;
  while (last < stated.rbegin()->first &&
         census_size(ending_at(*family, last + 1)).positions < kMostPositions) {
    untimed.check();
    ++last;
  }
  const Census census = ending_at(*family, last);
  CensusSweep swept{nullptr, last};
  const Limit limit = limit_of([&] {
    swept.sweep = make_sweep(region_of(census), std::nullopt, context.memory);
    swept.sweep->run(untimed);
  });
  if (limit != Limit::none) return findings;
  for (const auto& [value, found] : count_census(census, swept, untimed)) {
    const auto said = stated.find(value);
    if (said == stated.end() || said->second.unknown != 0) continue;
    if (said->second.positions == found.positions && said->second.p_positions == found.p_positions) continue;
    return {fmt::format("at {} {} it counts {} P-positions among {}, but a new sweep finds {} among {}",
                        counts.schema.front().name, value, said->second.p_positions, said->second.positions,
                        found.p_positions, found.positions)};
  }
  return findings;
}

}  // namespace sylver
