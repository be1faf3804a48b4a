// "Does not apply" is null, and makes a comparison false. "Not known" is undecided, and makes it undecided.
#include <algorithm>

#include "table/expression/expression.hpp"

namespace sylver {

RowValues::RowValues(const Schema& schema, bool seeks_least)
    : seeks_least_(seeks_least),
      is_of_game_(!find_column(schema, "position")),
      unknown_lists_(schema),
      outcome_(find_column(schema, "outcome")),
      conditional_outcome_(find_column(schema, "conditional_outcome")),
      limit_(find_column(schema, "limit")),
      gcd_(find_column(schema, "gcd")),
      answer_(find_column(schema, "answer")),
      winning_moves_(find_column(schema, "winning_moves")),
      moves_complete_(find_column(schema, "moves_complete")),
      searched_to_(find_column(schema, "searched_to")),
      open_moves_(find_column(schema, "open_moves")),
      values_(schema.size()) {
  if (answer_ && schema[*answer_].is_variable) answer_.reset();
  if (conditional_outcome_ && schema[*conditional_outcome_].is_variable) conditional_outcome_.reset();
  for (std::size_t index = 0; index < schema.size(); ++index) {
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, schema[index].name) > 0;
    };
    (schema[index].type == ColumnType::list ? lists_ : scalars_).push_back(index);
    if (is_among({"nim_value", "period", "period_start"})) found_by_search_.push_back(index);
    if (is_among({"limit", "reason", "moves_complete", "searched_to", "open_moves"}))
      about_search_.push_back(index);
    if (is_among({"frobenius", "genus", "ender", "quiet_end", "predicted"})) invariants_.push_back(index);
    if (!outcome_ && is_among({"positions", "p_positions", "quiet_ends", "unknown"}))
      counts_.push_back(index);
  }
}

// Every winning move up to this one is listed.
std::int64_t RowValues::moves_decided_to() const {
  if (!moves_complete_ || values_[*moves_complete_].number == 1) return INT64_MAX;
  if (is_of_game_) return 0;
  // Naming 1 never wins.
  std::int64_t decided = 1;
  if (searched_to_ && open_moves_) {
    const std::span<const std::int64_t> open = values_[*open_moves_].items;
    decided = std::max(decided,
                       std::min(values_[*searched_to_].number, open.empty() ? INT64_MAX : open.front() - 1));
  }
  const std::span<const std::int64_t> winners = values_[winning_moves_.value()].items;
  return seeks_least_ && !is_limited() && !winners.empty() ? std::max(decided, winners.front()) : decided;
}

std::span<const Value> RowValues::of(const Batch& batch, std::size_t row) {
  for (const std::size_t index : scalars_) values_[index] = Value::of(batch.columns[index].values[row]);
  for (const std::size_t index : lists_) values_[index] = Value::of_list(batch.columns[index].list(row));
  for (const std::size_t index : unknown_lists_.columns_of_winners()) {
    // The heap and the offset of a move may be 0, so nothing is settled by a list of them that lacks some.
    const bool is_settled = index == winning_moves_ || moves_decided_to() == INT64_MAX;
    values_[index].number = is_settled ? moves_decided_to() : -1;
  }
  if (open_moves_ && unknown_lists_.is_unknown(batch, *open_moves_, row))
    values_[*open_moves_] = Value::undecided();
  const auto leave_undecided = [&](const std::vector<std::size_t>& columns) {
    for (const std::size_t index : columns) {
      if (values_[index].state == Value::State::null) values_[index] = Value::undecided();
    }
  };
  for (const std::optional<std::size_t> index : {outcome_, conditional_outcome_}) {
    if (index && values_[*index].number == 0) values_[*index] = Value::unknown_outcome();
  }
  // Every invariant applies to a finite position, so a null one was too large to compute.
  if (gcd_ && values_[*gcd_].number == 1) leave_undecided(invariants_);
  if (is_limited()) leave_undecided(found_by_search_);
  // A count is null where a census stopped before it.
  leave_undecided(counts_);
  if (answer_ && winning_moves_) {
    const std::int64_t answer = values_[*answer_].number;
    const std::int64_t decided_to = values_[*winning_moves_].number;
    if (answer == kMissing ? decided_to != INT64_MAX : is_limited() && answer > decided_to)
      values_[*answer_] = Value::undecided();
  }
  return values_;
}

std::span<const Value> RowValues::however_long_searched(const Batch& batch, std::size_t row) {
  of(batch, row);
  if (!is_limited()) return values_;
  for (const std::size_t index : about_search_) values_[index] = Value::undecided();
  if (outcome_ && values_[*outcome_].number == 0) {
    values_[*outcome_] = Value::undecided();
    if (conditional_outcome_) values_[*conditional_outcome_] = Value::undecided();
  }
  return values_;
}

}  // namespace sylver
