#include "audit/row_checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "engine/verdicts.hpp"
#include "job/row_layout.hpp"
#include "machine/parallel.hpp"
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
    case Reason::hutchings:
      return is_n_by_hutchings(position);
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
  if (verdict.outcome == Outcome::unknown)
    return verdict.limit == Limit::none ? Fault("it is unknown, but names no limit") : std::nullopt;
  if (verdict.nim_value && !position.is_over() &&
      (*verdict.nim_value == 0) != (verdict.outcome == Outcome::P))
    return fmt::format("it is {}, but has the nim value {}", outcome, *verdict.nim_value);
  const Outcome by_theorem = verdict_without_search(position, true).outcome;
  if (by_theorem != Outcome::unknown && by_theorem != verdict.outcome)
    return fmt::format("it is {}, but {} by a theorem", outcome, to_string(by_theorem));
  if (!reason_fits(position, verdict))
    return fmt::format("the reason {} cannot make it {}", to_string(verdict.reason), outcome);
  return std::nullopt;
}

/// Writes a row afresh from its position and verdict, and holds the stored one against that.
class Recomputation {
 public:
  explicit Recomputation(const TableInfo& table, const Batch& batch) : table_(table), batch_(batch) {}

  Fault fault_in(std::size_t row, const Position& position, const Verdict& verdict) const {
    const bool is_reduced = table_.attributes.text("kind") == "census" && !position.is_finite();
    const RowLayout& layout = is_reduced ? reduced_ : plain_;
    Batch fresh(layout.schema());
    layout.append(fresh, {position}, verdict);
    if (!std::ranges::equal(batch_.columns[*find_column(table_.schema, "position")].list(row),
                            position.generators()))
      return "its position is not given by its minimal generators, ascending";
    for (std::size_t column = 0; column < layout.schema().size(); ++column) {
      const ColumnSpec& spec = layout.schema()[column];
      const std::optional<std::size_t> stored = find_column(table_.schema, spec.name);
      if (!stored || spec.type == ColumnType::list || table_.schema[*stored].is_variable) continue;
      const Number found = batch_.columns[*stored].values[row];
      const Number expected = fresh.columns[column].values.front();
      if (found != expected)
        return fmt::format("its {} is {}, not {}", spec.name, text(expected), text(found));
    }
    return std::nullopt;
  }

 private:
  static std::string text(Number value) { return value == kMissing ? "null" : std::to_string(value); }

  const TableInfo& table_;
  const Batch& batch_;
  RowLayout plain_{{.infinite = false, .answer = true}};
  RowLayout reduced_{{.infinite = false, .reduced_invariants = true}};
};

}  // namespace

std::vector<StoredRow> read_and_check_rows(const TableInfo& table, const Batch& batch, std::int64_t first) {
  const RowReader reader(table.schema);
  const Recomputation recomputation(table, batch);
  std::vector<StoredRow> rows(batch.rows);
  parallel_blocks(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      StoredRow& row = rows[index];
      row.index = first + static_cast<std::int64_t>(index);
      try {
        row.position = reader.position(batch, index);
        row.verdict = reader.verdict(batch, index);
        row.fault = fault_in_labels(table.schema, batch, index);
        if (!row.fault) row.fault = fault_in_verdict(row.position, row.verdict);
        if (!row.fault) row.fault = recomputation.fault_in(index, row.position, row.verdict);
      } catch (const InputError& error) {
        row.fault = error.what();
      }
    }
  });
  return rows;
}

}  // namespace sylver
