#include "search/family_cells.hpp"

#include <numeric>

#include "search/effort.hpp"

namespace sylver {

FamilyCells::FamilyCells(const Family& family, const LargeN& large, Engines& engines,
                         const SearchOptions& options, const SearchContext& context) {
  const Number last_move = options.max_move.value_or(kLargestNumber);
  const Row last_row = (std::min(last_move, kMostListedCases) + 1) / 2;
  const auto is_settled = [](const Track& track) { return track.settling().has_value(); };
  const Budget budget(context, options.time_limit);
  engines.with_sieve([&](Sieve& sieve) {
    const Limit limit = limit_of([&] {
      lay_tracks(family, large, sieve, budget);
      // The horizon doubles, so that the sieve does not run far beyond the last part to settle.
      for (Row rows = 0; rows < last_row && !std::ranges::all_of(tracks_, is_settled);) {
        rows = std::min(std::max(2 * rows, effort::kFirstHorizon), last_row);
        sieve.follow(tracks_, rows, budget);
      }
    });
    if (limit != Limit::none) sieve.save();
    const bool is_held_by_moves = last_move < kMostListedCases && !std::ranges::all_of(tracks_, is_settled);
    limit_ = limit != Limit::none ? limit : is_held_by_moves ? Limit::moves : Limit::size;
  });
  find_period();
}

void FamilyCells::lay_tracks(const Family& family, const LargeN& large, Sieve& sieve, const Budget& budget) {
  EvenPart& fixed = sieve.part(family.fixed().reduced(), budget);
  reach_ = 2 * Number{fixed.frobenius};
  tracks_.emplace_back(fixed);
  for (const Number n : {large.start(), large.start() + 1}) {
    if (large.case_of(n) != LargeCase::cell) continue;
    const Linear least_odd = large.left_at(n).front();
    const auto cell_of = [&](const Position& position) {
      tracks_.emplace_back(sieve.part(even_part_of(position), budget), position);
      return Cell{tracks_.size() - 1, least_odd_member(position) - least_odd.at(n)};
    };
    const Position position = family.at(n);
    Parity parity{least_odd, cell_of(position)};
    for (const Number move : near_moves(position, reach_)) {
      const Number slope = move % 2 == 0 ? 0 : least_odd.slope;
      parity.moves.emplace_back(Linear{slope, move - slope * n}, cell_of(position.play(move)));
    }
    parities_.at(n % 2) = std::move(parity);
  }
}

// Two more of n keep the parity, and add the slope to each sieve row.
void FamilyCells::find_period() {
  Row start = 0;
  for (const Track& track : tracks_) {
    const std::optional<Period>& settling = track.settling();
    repeats_.push_back(settling && 2 * std::lcm(period_in_rows_, settling->length) <= kMostListedCases);
    if (repeats_.back()) period_in_rows_ = std::lcm(period_in_rows_, settling->length);
    start = std::max(start, repeats_.back() ? settling->start : track.rows_read());
  }
  for (const std::optional<Parity>& parity : parities_) {
    if (parity)
      start_ =
          std::max(start_, (2 * start + 1 + reach_ - parity->least_odd.plus) / parity->least_odd.slope + 1);
  }
  for (Row row = 1; !tracks_.empty() && row < tracks_[kOddMoves].rows_read(); ++row) {
    if (tracks_[kOddMoves].is_p(row) == true) odd_winners_.push_back(2 * row + 1);
  }
}

std::optional<bool> FamilyCells::is_p(const Cell& cell, Number least_odd) const {
  const Row row = (least_odd + cell.shift) / 2;
  const Track& track = tracks_[cell.track];
  return repeats_[cell.track] || row < track.rows_read() ? track.is_p(row) : std::nullopt;
}

ResidueVerdict FamilyCells::at(Number n) const {
  const std::optional<Parity>& parity = parities_.at(n % 2);
  if (!parity) return {.limit = limit_};
  const Number least_odd = parity->least_odd.at(n);
  const std::optional<bool> is_itself_p = is_p(parity->itself, least_odd);
  if (is_itself_p == true) return {Outcome::P, {}, true, Reason::sieve};

  ResidueVerdict verdict{.moves_complete =
                             is_itself_p.has_value() && is_p({kOddMoves, -reach_}, least_odd).has_value()};
  for (const Number move : odd_winners_) {
    if (move < least_odd - reach_) verdict.winning_moves.push_back({0, move});
  }
  for (const auto& [move, reached] : parity->moves) {
    const std::optional<bool> wins = is_p(reached, least_odd);
    verdict.moves_complete &= wins.has_value();
    if (wins == true) verdict.winning_moves.push_back(move);
  }
  std::ranges::sort(verdict.winning_moves);
  if (is_itself_p == false || !verdict.winning_moves.empty()) {
    verdict.outcome = Outcome::N;
    verdict.reason = Reason::sieve;
  }
  if (verdict.moves_complete && verdict.winning_moves.empty())
    throw std::logic_error("an N-position has no winning move");
  if (!verdict.moves_complete) verdict.limit = limit_;
  return verdict;
}

}  // namespace sylver
