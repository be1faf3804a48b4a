// The sieve's answers about finite positions.
#include <algorithm>
#include <stdexcept>

#include "engine/sieve/sieve.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

void Sieve::expect(std::span<const Position> positions, bool with_moves, const Budget& budget,
                   const std::vector<Demand>& later) {
  // No semigroup of a lower genus has enough others above it for planes.
  constexpr Number kLeastGenus = 15;
  planes_.forget_outcomes();
  std::vector<std::pair<const Position*, EvenPart*>> large;
  for (const Position& position : positions) {
    if (is_too_wide_for_sieve(position)) continue;
    const Position even_part = even_part_of(position);
    if (fits_sieve(even_part) && (options_.method == SieveMethod::planes || even_part.genus() >= kLeastGenus))
      large.emplace_back(&position, &part(even_part, budget));
  }
  // Planes that have handed over leave the later rows to single parts, which are then the cheaper.
  std::set<std::vector<EvenPart*>> tried;
  const AtExit forget_positions([&] { planes_.stop_asking(); });
  while (true) {
    std::vector<Demand> demands;
    for (const auto& [position, even] : large) {
      const Row row = least_odd_member(*position) / 2;
      if (!planes_.outcomes().contains(*position)) demands.push_back({even, row + 1, row});
    }
    const std::vector<EvenPart*> tops = planes_.choose_tops(demands, options_.method);
    if (tops.empty() || !tried.insert(tops).second) break;
    const auto ask_all = [&](PlaneRun& run) {
      for (const auto& [position, even] : large) {
        if (planes_.outcomes().contains(*position)) continue;
        run.ask(*position);
        for (const Number move :
             with_moves ? near_moves(*position, 2 * Number{even->frobenius}) : std::vector<Number>())
          run.ask(position->play(move));
      }
    };
    if (!planes_.start(tops, ask_all, budget)) break;
    name_answered({tops.begin(), tops.end()});
    std::vector<Demand> here;
    std::ranges::copy_if(later, std::back_inserter(here),
                         [&](const Demand& demand) { return planes_.run()->is_living(*demand.part); });
    while (step(here, budget)) {
    }
  }
}

bool Sieve::is_p(const Position& position, const Budget& budget) {
  if (const auto known = planes_.outcomes().find(position); known != planes_.outcomes().end())
    return known->second;
  EvenPart& even = part(even_part_of(position), budget);
  const Number least_odd = least_odd_member(position);
  const Row row = least_odd / 2;
  const AperySet members(position);
  while (row < even.end_of_life()) {
    if (step_single_parts({{&even, row + 1, row}}, budget)) continue;
    try {
      const PartCache::Pin pin(cache_, even);
      Shape shape = 0;
      even.gaps.for_each([&](int gap) {
        if (!members.contains(least_odd + 2 * Number{gap})) shape = even.cells->shapes.step(shape, gap);
      });
      Block scratch;
      return (even.block(row / kBlockRows, scratch)[shape] >> row % kBlockRows & 1) != 0;
    } catch (const CellsLost&) {
      budget.check();
    }
  }
  return false;
}

std::vector<Number> Sieve::winning_moves(const Position& position, const Budget& budget, bool only_least) {
  if (is_p(position, budget)) return {};
  EvenPart& even = part(even_part_of(position), budget);
  const Number least_odd = least_odd_member(position);
  const Number reach = 2 * Number{even.frobenius};
  while (step({{&even, least_odd / 2}}, budget)) {
  }
  std::vector<Number> moves;
  for (const Row row : even.winners) {
    if (2 * row + 1 < least_odd - reach) moves.push_back(2 * row + 1);
  }
  for (const Number move : near_moves(position, reach)) {
    if (only_least && !moves.empty() && std::ranges::min(moves) < move) break;
    if (is_p(position.play(move), budget)) moves.push_back(move);
  }
  if (moves.empty()) throw std::logic_error("an N-position has no winning move");
  std::ranges::sort(moves);
  if (only_least) moves.resize(1);
  return moves;
}

}  // namespace sylver
