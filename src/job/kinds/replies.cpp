// kind = "replies": for each legal move in a range, the position after it and an answer to it.
#include "job/kinds/kind.hpp"

namespace sylver {

RowSource read_replies_kind(const Section& section) {
  const Position position = section.position_item("position").parse(Position::parse);
  const Progression range = read_progression(section, "range", 1, kLargestNumber);
  const auto for_each = [=](const CandidateVisitor& visit) {
    for (Number index = 0; index < range.size(); ++index) {
      if (!position.contains(range[index])) visit({position.play(range[index]), {range[index]}});
    }
  };
  return {.meaning = position.to_string() + meaning_of(range),
          .for_each = for_each,
          .columns = {.extras = {{"move"}}, .answer = true},
          .default_moves = Moves::any};
}

}  // namespace sylver
