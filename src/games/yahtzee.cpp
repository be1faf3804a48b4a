// A turn is worked out for all 64 upper totals at once, so its loops run on vectors. Sets of up to five dice
// form a lattice, and both halves of a reroll go through it a die at a time: chance adds one, and choice
// drops one.
#include "games/yahtzee.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "base/machine/parallel.hpp"

namespace sylver::games {
namespace {

/// By the upper total, which counts no further than the target.
using Expectations = std::array<double, kUpperTarget + 1>;

/// The sets of dice, by size.
struct DiceLattice {
  DiceLattice() {
    for (std::size_t index = 0; index < sets.size(); ++index) {
      if (sizes[index] == kDice) continue;
      larger.emplace_back();
      for (int face = 0; face < kFaces; ++face) {
        Dice dice = sets[index];
        ++dice[face];
        if (indices.try_emplace(dice, sets.size()).second) {
          sets.push_back(dice);
          sizes.push_back(sizes[index] + 1);
        }
        larger[index][face] = indices[dice];
      }
    }
  }
  std::size_t first_roll() const { return larger.size(); }

  std::vector<Dice> sets{Dice{}};
  std::vector<int> sizes{0};
  std::map<Dice, std::size_t> indices{{Dice{}, 0}};
  /// For a set of fewer than five: the sets with one more die.
  std::vector<std::array<std::size_t, kFaces>> larger;
};

void raise(Expectations& best, const Expectations& other) {
  Expectations result;
  for (std::size_t total = 0; total < best.size(); ++total)
    result[total] = std::max(best[total], other[total]);
  best = result;
}

class Solitaire {
 public:
  /// Solves the cards that can follow `start`.
  Solitaire(const Card& start, JokerRule rule) : rule_(rule), values_(std::size_t{2} << kBoxes) {
    std::vector<std::vector<Card>> by_turn(kBoxes + 1);
    for (unsigned filled = start.filled; filled < 1U << kBoxes; filled = (filled + 1) | start.filled) {
      for (const Card card : {Card{filled, false}, Card{filled, true}}) {
        const bool can_follow = start.is_filled(Box::yahtzee)
                                    ? card.has_yahtzee == start.has_yahtzee
                                    : card.is_filled(Box::yahtzee) || !card.has_yahtzee;
        if (can_follow) by_turn[std::popcount(filled)].push_back(card);
      }
    }
    for (int turn = kBoxes - 1; turn >= 0; --turn) {
      const std::vector<Card>& cards = by_turn[turn];
      parallel_for(cards.size(), [&](std::size_t index) {
        values_[index_of(cards[index])] = values_of_keeping(cards[index], 3).front();
      });
    }
  }

  const Expectations& value(const Card& card) const { return values_[index_of(card)]; }

  Expectations value(const Entry& entry) const {
    const Expectations& later = value(entry.card);
    const int reaching = kUpperTarget - entry.upper_points;
    Expectations result;
    for (int total = 0; total < reaching; ++total)
      result[total] = entry.points + later[total + entry.upper_points];
    std::fill(result.begin() + reaching, result.end(), entry.points + later.back() + kUpperBonus);
    result.back() = entry.points + later.back();
    return result;
  }

  /// For each set of dice: its worth if it is kept, and the others are rolled with `rolls` rolls left in all.
  std::vector<Expectations> values_of_keeping(const Card& card, int rolls) const {
    std::vector<Expectations> values(lattice.sets.size());
    std::vector<Entry> entries;
    for (std::size_t roll = lattice.first_roll(); roll < values.size(); ++roll) {
      list_entries(card, lattice.sets[roll], rule_, entries);
      for (const Entry& entry : entries) raise(values[roll], value(entry));
    }
    for (average(values); --rolls > 0; average(values)) {
      for (std::size_t set = 0; set < lattice.first_roll(); ++set) {
        for (const std::size_t larger : lattice.larger[set]) raise(values[larger], values[set]);
      }
    }
    return values;
  }

  const DiceLattice lattice;

 private:
  static std::size_t index_of(const Card& card) { return 2 * card.filled + (card.has_yahtzee ? 1 : 0); }

  void average(std::vector<Expectations>& values) const {
    for (std::size_t set = lattice.first_roll(); set-- > 0;) {
      Expectations mean{};
      for (const std::size_t larger : lattice.larger[set]) {
        for (std::size_t total = 0; total < mean.size(); ++total)
          mean[total] += values[larger][total] * (1.0 / kFaces);
      }
      values[set] = mean;
    }
  }

  JokerRule rule_;
  std::vector<Expectations> values_;
};

}  // namespace

Advice advise(const Card& card, int upper_total, const std::optional<Roll>& roll, JokerRule rule) {
  const Solitaire game(card, rule);
  const int total = std::min(upper_total, kUpperTarget);
  if (!roll) return {game.value(card)[total]};

  // Of choices that are equally good but for rounding, the first is given: to stop, or to keep the most dice.
  constexpr double kRounding = 1e-9;
  Advice best{-1};
  const auto consider = [&](const Advice& other) {
    best = other.expected_score > best.expected_score + kRounding ? other : best;
  };
  std::vector<Entry> entries;
  list_entries(card, roll->dice, rule, entries);
  for (const Entry& entry : entries) consider({game.value(entry)[total], roll->dice, entry.box});
  if (roll->rerolls == 0) return best;
  const std::vector<Expectations> values = game.values_of_keeping(card, roll->rerolls);
  for (std::size_t set = game.lattice.first_roll(); set-- > 0;) {
    const Dice& kept = game.lattice.sets[set];
    if (std::ranges::equal(kept, roll->dice, std::less_equal())) consider({values[set][total], kept});
  }
  return best;
}

}  // namespace sylver::games
