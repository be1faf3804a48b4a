#include <nlohmann/json.hpp>

#include "print/strategies/strategy_words.hpp"

namespace sylver {
namespace {

using Json = nlohmann::ordered_json;

void add_causes(Reason reason, Limit limit, Json& object) {
  if (reason != Reason::none) object["reason"] = to_string(reason);
  if (limit != Limit::none) object["limit"] = to_string(limit);
}

void add_answers(const Strategy& strategy, const Position& position, int depth, Json& object) {
  const Answers& answers = strategy.answers.at(position);
  Json replies = Json::array();
  for (const StrategyReply& reply : answers.replies) {
    Json entry{{"move", reply.move}, {"answer", nullptr}};
    add_causes(reply.reason, reply.limit, entry);
    if (reply.answer) {
      const Position reached = position.play(reply.move).play(*reply.answer);
      entry["answer"] = *reply.answer;
      entry["reaches"] = reached.generators();
      if (depth > 1) add_answers(strategy, reached, depth - 1, entry);
    }
    replies.push_back(std::move(entry));
  }
  object["replies"] = std::move(replies);
  for (const StrategyRule& rule : answers.rules) {
    object["rules"].push_back({{"residue", rule.residue},
                               {"modulus", rule.modulus},
                               {"from", rule.from},
                               {"answer", {{"n", rule.answer.slope}, {"plus", rule.answer.plus}}}});
  }
  if (answers.rest != Reason::none || answers.limit != Limit::none)
    add_causes(answers.rest, answers.limit, object["other_moves"]);
}

}  // namespace

std::string strategy_in_json(const Strategy& strategy) {
  Json object{{"position", strategy.position.generators()},
              {"outcome", to_string(strategy.outcome)},
              {"depth", strategy.depth}};
  add_causes(strategy.reason, strategy.limit, object);
  if (strategy.outcome == Outcome::N)
    object["winning_move"] = strategy.winning_move ? Json(*strategy.winning_move) : Json();
  if (strategy.winning_move) object["reaches"] = strategy.start()->generators();
  object["replies"] = Json::array();
  if (strategy.start()) add_answers(strategy, *strategy.start(), strategy.depth, object);
  return object.dump() + "\n";
}

}  // namespace sylver
