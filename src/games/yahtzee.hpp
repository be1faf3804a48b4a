// Solitaire Yahtzee as a Markov decision process, solved backward from the full card.
#pragma once

#include <optional>

#include "games/yahtzee_rules.hpp"

namespace sylver::games {

/// The middle of a turn.
struct Roll {
  Dice dice;
  int rerolls;
};

struct Advice {
  /// The points still to come under best play, bonuses included.
  double expected_score = 0;
  /// After a roll: the dice to keep, and where that is all of them, the box to fill.
  std::optional<Dice> keep{};
  std::optional<Box> box{};
};

/// Runs on the threads at hand. A roll needs an open box.
Advice advise(const Card& card, int upper_total, const std::optional<Roll>& roll, JokerRule rule);

}  // namespace sylver::games
