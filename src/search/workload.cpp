#include "search/workload.hpp"

#include <utility>

#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"

namespace sylver {

Workload::Workload(std::span<const Position> all_positions, Rows its_rows, FactBase& all_facts,
                   const SearchOptions& search_options)
    : positions(all_positions),
      rows(std::move(its_rows)),
      facts(all_facts),
      options(search_options),
      limits(positions.size()),
      known_(positions.size()),
      is_pending_(positions.size()),
      keeps_whole_list_(positions.size()),
      pending_rows_(rows.size()) {
  for (const std::uint32_t row : rows) {
    is_pending_[row] = true;
    known_[row].fact = fact_without_search(positions[row], options.theorems);
  }
}

Verdict Workload::verdict(std::uint32_t row) const {
  SearchOptions shown = options;
  shown.max_move = reach_;
  if (keeps_whole_list_[row]) shown.moves = Moves::all;
  return verdict_from(fact(row), positions[row], shown,
                      is_pending(row) || limits[row] == Limit::none ? Limit::pending : limits[row]);
}

Rows Workload::pending_among(Rows some) const {
  std::erase_if(some, [&](std::uint32_t row) { return !is_pending(row); });
  return some;
}

bool Workload::has_few_rows() const {
  constexpr std::size_t kFewRows = 1000;
  return rows.size() <= kFewRows;
}

void Workload::recall(std::uint32_t row, const SourcedFact& stored, Limit standing_limit) {
  const bool was_complete = fact(row).is_complete();
  facts.combine(positions[row].generators(), known_[row], stored);
  if (!was_complete && stored.fact.is_complete()) known_[row].fact.reason = stored.fact.reason;
  if (stored.fact.is_complete()) keeps_whole_list_[row] = true;
  if (stored.fact.decided_to != kEveryMove) reach_ = std::max(reach_, stored.fact.decided_to);
  if (limits[row] == Limit::none) limits[row] = standing_limit;
}

void Workload::close_what_is_known() {
  if (std::exchange(has_started_, true)) return;
  // The rows that were recalled serve the others, and the search of an infinite position goes on from facts.
  for (const std::uint32_t row : rows) {
    if (!known_[row].sources.empty() &&
        (has_few_rows() || (!positions[row].is_finite() && !is_answered(row))))
      facts.add(positions[row].generators(), known_[row]);
  }
  for (const std::uint32_t row : rows) {
    if (!is_answered(row) && (has_few_rows() || !positions[row].is_finite())) consult_facts(row);
    if (is_answered(row) || limits[row] != Limit::none) close(row);
  }
}

void Workload::learn(std::uint32_t row, Fact found, SourceSet sources) {
  if (found == Fact()) return;
  const std::optional<Reason> reason_of_list =
      found.is_complete() && positions[row].is_finite() ? std::optional(found.reason) : std::nullopt;
  add_sources(sources, {Sources::kThisRun});
  facts.combine(positions[row].generators(), known_[row], {std::move(found), std::move(sources)});
  // The method that gives the whole list is named, rather than a theorem that gave only the outcome.
  known_[row].fact.reason = reason_of_list.value_or(fact(row).reason);
}

void Workload::consult_facts(std::uint32_t row) {
  known_[row] = consult(positions[row], facts, options.theorems, std::move(known_[row]));
  const SourcedFact* stored = facts.find(positions[row]);
  if (stored != nullptr && stored->fact.is_complete() && positions[row].is_finite())
    known_[row].fact.reason = stored->fact.reason;
}

void Workload::settle(std::uint32_t row, double seconds) {
  if (!is_pending(row)) return;
  const Position& position = positions[row];
  const bool is_worth_sharing =
      has_few_rows() || seconds > effort::kSmallSeconds || facts.claim_on(position) != nullptr;
  if (is_worth_sharing && !known_[row].sources.empty())
    facts.add_own(position, fact(row), known_[row].sources);
  if (is_answered(row)) close(row);
}

void Workload::give_up() {
  for (const std::uint32_t row : pending_among(rows)) consult_facts(row);
  close_all();
}

void Workload::close_all() {
  for (const std::uint32_t row : pending_among(rows)) close(row);
}

void Workload::close(std::uint32_t row) {
  is_pending_[row] = false;
  --pending_rows_;
}

}  // namespace sylver
