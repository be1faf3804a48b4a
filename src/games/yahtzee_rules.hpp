#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sylver::games {

inline constexpr int kFaces = 6;
inline constexpr int kDice = 5;
/// Element f counts the dice that show f + 1.
using Dice = std::array<int, kFaces>;

/// The first six are the upper section.
enum class Box : std::uint8_t {
  ones,
  twos,
  threes,
  fours,
  fives,
  sixes,
  three_of_a_kind,
  four_of_a_kind,
  full_house,
  small_straight,
  large_straight,
  yahtzee,
  chance,
};
inline constexpr int kBoxes = 13;
const std::vector<std::string>& box_names();

inline constexpr int kUpperTarget = 63;
inline constexpr int kUpperBonus = 35;

/// Under both, a Yahtzee is a joker once the Yahtzee box and the upper box of its face are filled: it then
/// counts as a full house or a straight. A free one may go into any open box. A forced one must go into the
/// upper box of its face, or failing that into the lower section.
enum class JokerRule : std::uint8_t { free, forced };

/// All of a score card that bears on the rest of the game, but for the upper total.
struct Card {
  /// Bit b stands for box b.
  unsigned filled = 0;
  /// Whether the Yahtzee box holds 50, so that each further one earns 100.
  bool has_yahtzee = false;

  bool is_filled(Box box) const { return (filled >> static_cast<int>(box) & 1) != 0; }
};

/// One way to end a turn.
struct Entry {
  Box box;
  /// With any bonus for an extra Yahtzee, but not the upper bonus.
  int points;
  int upper_points;
  Card card;
};

/// Replaces `entries` with all that the rules allow for a roll of five dice.
void list_entries(const Card& card, const Dice& roll, JokerRule rule, std::vector<Entry>& entries);

/// Whether the filled boxes of the upper section can add up to `total`.
bool is_upper_total(const Card& card, int total);

}  // namespace sylver::games
