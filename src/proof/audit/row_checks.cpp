#include "proof/audit/row_checks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "engine/theorems.hpp"
#include "facts/names.hpp"
#include "job/rows/row_layout.hpp"
#include "proof/audit/invariants.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

Fault fault_in_labels(const Schema& schema, const Batch& batch, std::size_t row) {
  for (std::size_t column = 0; column < schema.size(); ++column) {
    if (schema[column].type != ColumnType::label) continue;
    const std::int64_t code = batch.columns[column].values[row];
    if (code != kMissing && (code < 0 || code >= std::ssize(schema[column].labels)))
      return fmt::format("its {} has the code {}, which means nothing", schema[column].name, code);
  }
  return std::nullopt;
}

bool reason_fits(const Position& position, const Verdict& verdict) {
  const bool is_p = verdict.outcome == Outcome::P;
  switch (verdict.reason) {
    case Reason::none:
      return verdict.outcome == Outcome::unknown;
    case Reason::game_over:
      return position.is_over();
    case Reason::hutchings: {
      const std::optional<Invariants> found = reduced_invariants_of(position.generators());
      return !is_p && position.is_finite() && found && found->is_ender && found->genus > 1;
    }
    case Reason::prime:
      return is_p ? is_p_as_a_prime(position) : !winning_primes(position).empty();
    case Reason::pairing:
      return is_p_by_pairing(position);
    case Reason::short_position:
      return is_p && last_move_that_can_win(position);
    case Reason::period:
      return is_p && position.gcd() == 2;
    case Reason::search:
      return !is_p;
    case Reason::sieve:
      return position.is_finite() || (position.gcd() == 2 && !is_p);
    case Reason::sweep:
      // It also finds the winning moves of an infinite position that leave it finite.
      return position.is_finite() || !is_p;
    default:
      return position.is_finite();
  }
}

Fault fault_in_verdict(const Position& position, const Verdict& verdict) {
  Number earlier = 1;
  for (const Number move : verdict.winning_moves) {
    if (move <= 1 || move > kLargestNumber || position.contains(move))
      return fmt::format("{} is listed as winning, but {}", move, move == 1 ? "loses" : "is no legal move");
    if (move <= std::exchange(earlier, move)) return "its winning moves do not ascend";
  }
  const std::string_view outcome = to_string(verdict.outcome);
  if (verdict.outcome != Outcome::N && !verdict.winning_moves.empty())
    return fmt::format("it is {}, but has a winning move", outcome);
  if (verdict.outcome != Outcome::P && verdict.moves_complete && verdict.winning_moves.empty() &&
      !position.is_over())
    return fmt::format("it is {}, but its complete list of winning moves is empty", outcome);
  const auto is_in_range = [](std::optional<Number> number) {
    return number >= 1 && number <= kLargestNumber;
  };
  if ((verdict.period || verdict.period_start) &&
      (position.gcd() != 2 || !is_in_range(verdict.period) || !is_in_range(verdict.period_start)))
    return "its period cannot be one: that needs the gcd 2, a positive length and a start";
  if (verdict.outcome == Outcome::unknown)
    return verdict.limit == Limit::none ? Fault("it is unknown, but names no limit") : std::nullopt;
  if (verdict.nim_value && !position.is_over() &&
      (*verdict.nim_value == 0) != (verdict.outcome == Outcome::P))
    return fmt::format("it is {}, but has the nim value {}", outcome, *verdict.nim_value);
  const Outcome by_theorem = fact_without_search(position, true).outcome;
  if (by_theorem != Outcome::unknown && by_theorem != verdict.outcome)
    return fmt::format("it is {}, but {} by a theorem", outcome, to_string(by_theorem));
  if (!reason_fits(position, verdict))
    return fmt::format("the reason {} cannot make it {}", to_string(verdict.reason), outcome);
  return std::nullopt;
}

// The columns that follow from the position, or repeat a part of the verdict.
std::vector<std::pair<const char*, Number>> derived_values(const TableInfo& table, const Position& position,
                                                           const Verdict& verdict) {
  const std::vector<Number>& generators = position.generators();
  std::vector<std::pair<const char*, Number>> values{
      {"gcd", std::accumulate(generators.begin(), generators.end(), Number{0}, std::gcd<Number, Number>)},
      {"multiplicity", generators.empty() ? kMissing : generators.front()},
      {"answer", verdict.winning_moves.empty() ? kMissing : verdict.winning_moves.front()}};
  // A census of even positions has the invariants of their halves.
  const bool has_invariants = position.is_finite() || table.attributes.text("kind") == "census";
  const std::optional<Invariants> found = has_invariants ? reduced_invariants_of(generators) : std::nullopt;
  values.insert(values.end(), {{"frobenius", found ? found->frobenius : kMissing},
                               {"genus", found ? found->genus : kMissing},
                               {"ender", found ? Number{found->is_ender} : kMissing},
                               {"quiet_end", found ? Number{found->is_quiet_end} : kMissing}});
  return values;
}

Fault fault_in_derived_columns(const TableInfo& table, const Batch& batch, std::size_t index,
                               const StoredRow& row) {
  if (!std::ranges::equal(batch.columns[find_column(table.schema, "position").value()].list(index),
                          row.position.generators()))
    return "its position is not given by its minimal generators, ascending";
  const auto text = [](Number value) { return value == kMissing ? "null" : std::to_string(value); };
  for (const auto& [name, expected] : derived_values(table, row.position, row.verdict)) {
    const std::optional<std::size_t> column = find_column(table.schema, name);
    if (!column || table.schema[*column].is_variable) continue;
    if (const Number stored = batch.columns[*column].values[index]; stored != expected)
      return fmt::format("its {} is {}, not {}", name, text(expected), text(stored));
  }
  // A legal move is no sum of smaller members, so it is a minimal generator of the position that it reaches.
  if (const std::optional<std::size_t> column = find_column(table.schema, "move");
      column && !table.schema[*column].is_variable) {
    const Number move = batch.columns[*column].values[index];
    if (std::ranges::count(row.position.generators(), move) == 0)
      return fmt::format("the move {} cannot have reached it", text(move));
  }
  return std::nullopt;
}

}  // namespace

std::vector<StoredRow> read_and_check_rows(const TableInfo& table, const Batch& batch, std::int64_t first) {
  const RowReader reader(table.schema);
  std::vector<StoredRow> rows(batch.rows);
  parallel_blocks(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      StoredRow& row = rows[index];
      row.index = first + static_cast<std::int64_t>(index);
      try {
        row.position = reader.position(batch, index);
        row.verdict = reader.verdict(batch, index);
        row.has_least_move = table.attributes.integer("moves", -1) == static_cast<int>(Moves::least) &&
                             row.verdict.limit == Limit::none && !row.verdict.winning_moves.empty();
        row.fault = fault_in_labels(table.schema, batch, index);
        if (!row.fault) row.fault = fault_in_verdict(row.position, row.verdict);
        if (const Fault fault = fault_in_derived_columns(table, batch, index, row))
          row.fault = row.fault ? *row.fault + "; " + *fault : fault;
      } catch (const InputError& error) {
        row.fault = error.what();
      }
    }
  });
  return rows;
}

}  // namespace sylver
