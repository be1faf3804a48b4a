#include "proof/proof.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using Strategies = InFolder;

bool is_p_for_sure(const Position& position) {
  const bool is_small = position.genus().value_or(kLargestNumber) <= 20;
  return solve(position, {.moves = Moves::none, .engine = is_small ? Engine::reference : Engine::automatic})
             .outcome == Outcome::P;
}

// Each legal move to `last` has a reply or a rule, or else the theorem that is named does refute it.
void expect_sound(const Strategy& strategy, Number last = 60) {
  for (const auto& [position, answers] : strategy.answers) {
    std::map<Number, std::optional<Number>> answer_to;
    for (const StrategyReply& reply : answers.replies)
      EXPECT_TRUE(answer_to.emplace(reply.move, reply.answer).second);
    for (const StrategyRule& rule : answers.rules) {
      EXPECT_EQ(rule.from % rule.modulus, rule.residue);
      for (Number move = rule.from; move <= last; move += rule.modulus)
        EXPECT_TRUE(answer_to.emplace(move, rule.answer.at(move)).second);
    }
    for (const Number move : position.legal_moves(last)) {
      if (move == 1 || answer_to.contains(move)) continue;
      EXPECT_EQ(answers.rest, Reason::hutchings) << position << move;
      EXPECT_EQ(position.play(move).is_quiet_end(), true) << position << move;
    }
    for (const auto& [move, answer] : answer_to) {
      ASSERT_TRUE(answer.has_value()) << position << move;
      EXPECT_FALSE(position.contains(move) || position.play(move).contains(*answer) ||
                   position.play(*answer).contains(move))
          << position << move;
      EXPECT_TRUE(is_p_for_sure(position.play(move).play(*answer))) << position << move;
    }
  }
}

TEST_F(Strategies, OfFinitePositionsAgreeWithMinimax) {
  for (const Position& position : semigroups_to_genus(6)) {
    const Strategy strategy = Solver().strategy(position, 3);
    ASSERT_TRUE(is_p_for_sure(strategy.start().value())) << position;
    expect_sound(strategy);
  }
}

TEST_F(Strategies, OfInfinitePositionsCoverEveryMove) {
  for (const char* position :
       {"4 6", "8 10 22", "8 14", "6 9", "8 12", "8 12 18 22", "12 15 18", "5", "4", "2"})
    expect_sound(Solver().strategy(at(position)));
  expect_sound(Solver().strategy(at("8 12"), 2), 30);
  expect_sound(Solver().strategy(at("8 10 22"), 1, {{.theorems = false}}));
}

TEST_F(Strategies, OfAPositionWithALargeOddNumberAnswerEveryMove) {
  const Position position = at("10 26 44 2383");
  const std::vector<StrategyReply> replies = Solver().strategy(position).answers.at(position).replies;
  ASSERT_EQ(std::ssize(replies), position.genus().value() - 1);
  std::vector<Position> reached;
  for (std::size_t index = 0; index < replies.size(); index += 7)
    reached.push_back(position.play(replies[index].move).play(replies[index].answer.value()));
  for (const Verdict& verdict : solve(reached, {.moves = Moves::none, .engine = Engine::sieve}))
    EXPECT_EQ(verdict.outcome, Outcome::P);
}

TEST_F(Strategies, FoldTheMovesOfALongPositionIntoRules) {
  EXPECT_THAT(
      sylver({"strategy", "{8,10,22}"}).out,
      testing::EndsWith("  (2,3) (4,6) (5,7) (12,14)\n"
                        "  n ≡ 1 mod 8, from 9 on     (n,n+4)\n  n ≡ 3 mod 8, from 11 on    (n,n-4)\n"
                        "  n ≡ 5 mod 8, from 13 on    (n,n-4)\n  n ≡ 7 mod 8, from 7 on     (n,n+4)\n"));
}

TEST_F(Strategies, SayWhereNoMoveIsNamed) {
  EXPECT_THAT(sylver({"strategy", "6", "9"}).out, HasSubstr("Hutchings' theorem, which names no move"));
  EXPECT_THAT(sylver({"strategy", "65537", "65539"}).out,
              HasSubstr("N by Hutchings' theorem, which names no move"));
  const Json unknown = sylver({"strategy", "{8,30,34}", "--max-move", "99", "--json"}).rows().at(0);
  EXPECT_EQ(
      unknown,
      Json::parse(
          R"({"position": [8,30,34], "outcome": "unknown", "depth": 1, "limit": "moves", "replies": []})"));
}

TEST_F(Strategies, NestInJsonToTheirDepth) {
  const Json json = sylver({"strategy", "4", "5", "--depth", "2", "--format", "json"}).rows().at(0);
  EXPECT_EQ(json["winning_move"], 11);
  const Json& reply = json["replies"][2];
  EXPECT_EQ(reply["move"], 6);
  EXPECT_EQ(reply["answer"], 7);
  EXPECT_EQ(reply["replies"][0], Json::parse(R"({"move": 2, "answer": 3, "reaches": [2,3]})"));
  EXPECT_THAT(sylver({"strategy", "9", "11", "--depth", "0"}).error, HasSubstr("--depth"));
  EXPECT_THAT(sylver({"strategy", "13 14", "--depth", "9"}).error, HasSubstr("lower --depth"));
  EXPECT_THAT(sylver({"strategy", "4", "5", "--format", "dot"}).out,
              HasSubstr("\"{4,5}\" -> \"{4,5,11}\" [label=11]"));
}

TEST_F(Strategies, ComeFromAProofOnlyIfItIsRight) {
  for (const char* position : {"9 11", "8 10 22", "8 14", "12 15 18", "9"}) {
    Solver().prove(at(position), {"proof.h5", true});
    expect_sound(Solver().strategy_in_proof("proof.h5"));
  }
  // 7 is the answer that this proof gives, and the one that is edited.
  Solver().prove(at("4 5 11"), {"proof.h5", true});
  const TableFileReader file("proof.h5", kProofFormat);
  Proof forged{subject_of(file).statements, false, assertions_in(file), strategy_set_in(file), {}};
  for (StrategyEntry& entry : forged.members) std::ranges::replace(entry.replies, 7, 2);
  write_proof(forged, "forged.h5");
  const Finished refused = sylver({"strategy", "forged.h5"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.error, HasSubstr("the checker has not confirmed it"));
  EXPECT_THAT(sylver({"strategy", source_path("tests/fixtures/proof-2.h5")}).error,
              HasSubstr("proof of a table"));
}

}  // namespace
}  // namespace sylver
