#include "audit/second_opinion.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/sieve/sieve.hpp"
#include "engine/solver.hpp"
#include "engine/sweep/region_size.hpp"
#include "machine/parallel.hpp"
#include "proof/checker.hpp"

namespace sylver {
namespace {

// None if no other engine has a chance within the time limit.
std::optional<Engine> other_engine(const StoredRow& row, const SearchOptions& options) {
  constexpr double kCostPerMillisecond = 3e4;
  constexpr double kMinimaxCostPerPosition = 300;
  if (!fits_bitset(row.position)) return std::nullopt;
  const double allowance = options.time_limit
                               ? kCostPerMillisecond * static_cast<double>(options.time_limit->count())
                               : kHopelessCost;
  const RegionSize region = estimate_size({{row.position}});
  if (row.verdict.reason == Reason::sieve || row.verdict.reason == Reason::reference)
    return region.cost <= allowance ? std::optional(Engine::sweep) : std::nullopt;
  const double by_minimax = kMinimaxCostPerPosition * region.positions;
  if (by_minimax <= allowance / 30) return Engine::reference;
  const double by_sieve =
      is_too_wide_for_sieve(row.position) ? HUGE_VAL : estimate_sieve(even_part_of(row.position)).cost;
  if (std::min(by_minimax, by_sieve) > allowance) return std::nullopt;
  return by_sieve < by_minimax ? Engine::sieve : Engine::reference;
}

Fault contradiction(const Verdict& stored, const Verdict& other) {
  const std::vector<Number>& moves = stored.winning_moves;
  const bool agrees = stored.outcome == other.outcome && std::ranges::includes(other.winning_moves, moves) &&
                      (!stored.moves_complete || moves == other.winning_moves);
  if (agrees) return std::nullopt;
  return fmt::format("it is {} [{}], but {} [{}] by the {} engine", to_string(stored.outcome),
                     fmt::join(moves, ","), to_string(other.outcome), fmt::join(other.winning_moves, ","),
                     to_string(other.reason));
}

std::int64_t solve_finite_again(const std::vector<StoredRow*>& rows, const SearchOptions& options,
                                const SearchContext& context) {
  std::vector<Position> positions;
  for (const StoredRow* row : rows) positions.push_back(row->position);
  const std::vector<Verdict> verdicts = solve_all(positions, options, context);
  std::int64_t solved = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!verdicts[index].moves_complete) continue;
    rows[index]->fault = contradiction(rows[index]->verdict, verdicts[index]);
    ++solved;
  }
  return solved;
}

// A winning move that is proved also proves the outcome.
bool is_checked_by_proofs(StoredRow& row, const SearchOptions& options, const SearchContext& context) {
  const auto decides = [&](const Position& position, Outcome stated) {
    const Outcome proved = checked_outcome(position, options, context);
    if (proved != Outcome::unknown && proved != stated) {
      row.fault = fmt::format("it has {} as {}, but a checked proof shows {}", position.to_string(),
                              to_string(stated), to_string(proved));
    }
    return proved != Outcome::unknown;
  };
  if (row.verdict.winning_moves.empty()) return decides(row.position, row.verdict.outcome);
  return std::ranges::all_of(row.verdict.winning_moves, [&](Number move) {
    return row.fault || decides(row.position.play(move), Outcome::P);
  });
}

}  // namespace

std::int64_t solve_again(std::span<StoredRow> rows, SearchOptions options, const SearchContext& context) {
  std::vector<std::optional<Engine>> engines(rows.size());
  parallel_for(rows.size(), [&](std::size_t index) {
    if (rows[index].position.is_finite()) engines[index] = other_engine(rows[index], options);
  });
  std::int64_t solved = 0;
  std::map<Engine, std::vector<StoredRow*>> by_engine;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (engines[index]) by_engine[*engines[index]].push_back(&rows[index]);
    if (!rows[index].position.is_finite() && is_checked_by_proofs(rows[index], options, context)) ++solved;
  }
  options.moves = Moves::all;
  options.theorems = false;
  for (const auto& [engine, some] : by_engine) {
    options.engine = engine;
    solved += solve_finite_again(some, options, context);
  }
  return solved;
}

}  // namespace sylver
