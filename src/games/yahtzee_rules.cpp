#include "games/yahtzee_rules.hpp"

#include <algorithm>
#include <bitset>

namespace sylver::games {
namespace {

struct Pattern {
  explicit Pattern(const Dice& roll)
      : most_alike(std::ranges::max(roll)), has_pair(std::ranges::count(roll, 2) > 0) {
    for (int face = 0, run = 0; face < kFaces; ++face) {
      sum += (face + 1) * roll[face];
      run = roll[face] > 0 ? run + 1 : 0;
      longest_run = std::max(longest_run, run);
    }
  }
  int most_alike;
  bool has_pair;
  int sum = 0;
  int longest_run = 0;
};

int lower_points(Box box, const Pattern& roll, bool is_joker) {
  switch (box) {
    case Box::three_of_a_kind:
      return roll.most_alike >= 3 ? roll.sum : 0;
    case Box::four_of_a_kind:
      return roll.most_alike >= 4 ? roll.sum : 0;
    case Box::full_house:
      return is_joker || (roll.most_alike == 3 && roll.has_pair) ? 25 : 0;
    case Box::small_straight:
      return is_joker || roll.longest_run >= 4 ? 30 : 0;
    case Box::large_straight:
      return is_joker || roll.longest_run == 5 ? 40 : 0;
    case Box::yahtzee:
      return roll.most_alike == kDice ? 50 : 0;
    default:
      return roll.sum;
  }
}

}  // namespace

const std::vector<std::string>& box_names() {
  static const std::vector<std::string> kNames{
      "ones",       "twos",           "threes",          "fours",
      "fives",      "sixes",          "three-of-a-kind", "four-of-a-kind",
      "full-house", "small-straight", "large-straight",  "yahtzee",
      "chance"};
  return kNames;
}

void list_entries(const Card& card, const Dice& roll, JokerRule rule, std::vector<Entry>& entries) {
  const Pattern pattern(roll);
  const bool is_extra = pattern.most_alike == kDice && card.is_filled(Box::yahtzee);
  const int face = pattern.sum / kDice - 1;
  const bool is_joker = is_extra && card.is_filled(static_cast<Box>(face));
  unsigned open = ~card.filled & ((1U << kBoxes) - 1);
  if (is_extra && rule == JokerRule::forced) {
    const unsigned due = open & (is_joker ? ~0U << kFaces : 1U << face);
    open = due != 0 ? due : open;
  }
  entries.clear();
  for (int index = 0; index < kBoxes; ++index) {
    if ((open >> index & 1) == 0) continue;
    const auto box = static_cast<Box>(index);
    const int points = index < kFaces ? (index + 1) * roll[index] : lower_points(box, pattern, is_joker);
    entries.push_back({box,
                       points + (is_extra && card.has_yahtzee ? 100 : 0),
                       index < kFaces ? points : 0,
                       {card.filled | 1U << index, card.has_yahtzee || (box == Box::yahtzee && points > 0)}});
  }
}

bool is_upper_total(const Card& card, int total) {
  std::bitset<128> totals = 1;
  for (int face = 0; face < kFaces; ++face) {
    for (int die = 0; die < kDice && card.is_filled(static_cast<Box>(face)); ++die)
      totals |= totals << (face + 1);
  }
  return total >= 0 && total < static_cast<int>(totals.size()) && totals[total];
}

}  // namespace sylver::games
