// What all formats of a strategy say alike. Each format is one file here, and an entry in strategy_words.cpp.
#pragma once

#include "sylver/display.hpp"

namespace sylver {

const std::vector<std::string>& strategy_formats();

std::string strategy_in_text(const Strategy& strategy);
std::string strategy_in_json(const Strategy& strategy);
std::string strategy_in_latex(const Strategy& strategy);
std::string strategy_in_dot(const Strategy& strategy);
std::string strategy_in_html(const Strategy& strategy);

/// Who wins, and how the winner begins.
std::string opening_of(const Strategy& strategy);

/// A move and its answer, the smaller first, and the P-position that they reach in either order.
struct MatePair {
  Number smaller, larger;
  Position reached;

  /// "(6,7)".
  std::string to_string() const;
};
inline bool has_pairs(const Strategy& strategy) {
  return strategy.start() && !strategy.answers.at(*strategy.start()).replies.empty();
}
/// Ascending, and each once.
std::vector<MatePair> pairs_in(const Position& position, const Answers& answers);

/// "n ≡ 1 mod 4, from 5 on", or "odd n from 5 on".
std::string moves_of(const StrategyRule& rule);
/// A sentence for a move that has no answer.
std::string why_unanswered(const StrategyReply& reply);
/// A sentence for the moves that neither replies nor rules cover. Empty if there are none.
std::string rest_of(const Position& position, const Answers& answers);
/// Those two kinds of sentence, for all of the position.
std::vector<std::string> remarks_on(const Position& position, const Answers& answers);

/// The positions that have answers, each after one that leads to it.
std::vector<Position> positions_in_order(const Strategy& strategy);

}  // namespace sylver
