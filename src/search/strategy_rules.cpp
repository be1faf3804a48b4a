#include "search/strategy_rules.hpp"

#include <algorithm>

#include "search/family_search.hpp"

namespace sylver {
namespace {

// The family is {B, 2k+1}, so that its k stands for the move 2k + 1.
Number odd_move(Number k) { return 2 * k + 1; }

// The moves, as terms in k, that win for all large k with this residue.
std::vector<Linear> common_winners(const FamilyVerdict& family, Number residue, Number modulus) {
  std::vector<Linear> common = family.residues[residue].winning_moves;
  for (Number other = residue + modulus; other < family.period(); other += modulus)
    std::erase_if(common, [&](const Linear& move) {
      return std::ranges::count(family.residues[other].winning_moves, move) == 0;
    });
  return common;
}

// One answer is enough, and may serve with a shorter period than the whole lists have.
Number least_modulus(const FamilyVerdict& family) {
  for (Number modulus = 1;; ++modulus) {
    bool serves = family.period() % modulus == 0;
    for (Number residue = 0; serves && residue < modulus; ++residue)
      serves = !common_winners(family, residue, modulus).empty();
    if (serves) return modulus;
  }
}

// The least k with this residue from which the answer wins.
Number start_of(const FamilyVerdict& family, const Linear& answer, Number residue, Number modulus) {
  Number k = (family.from / modulus + 1) * modulus + residue;
  while (k - modulus >= 1 &&
         std::ranges::binary_search(family.at(k - modulus).winning_moves, answer.at(k - modulus)))
    k -= modulus;
  return k;
}

}  // namespace

Answers answers_by_pairing(const Position& position) {
  Answers answers{{{2, 3}, {3, 2}, {4, 6}, {6, 4}}, {{1, 4, 5, {1, 2}}, {3, 4, 7, {1, -2}}}};
  if (position.gcd() == 4) {
    answers.rules.insert(answers.rules.end(), {{2, 8, 10, {1, 4}}, {6, 8, 14, {1, -4}}});
    return answers;
  }
  // In {8,12,8n+2,8n+6}, the even moves end below 8n + 2.
  for (Number move = 10; !position.contains(move); move += 4)
    answers.replies.push_back({move, move % 8 == 2 ? move + 4 : move - 4});
  return answers;
}

void answer_low_odd_moves(const Position& position, std::span<StrategyReply> replies, FactBase& facts,
                          SearchOptions options, const SearchContext& context) {
  // Below this, one sweep is as quick.
  constexpr Number kLeastLargeOdd = 500;
  const Number least_odd = least_odd_member(position);
  if (least_odd < kLeastLargeOdd || is_too_wide_for_sieve(position)) return;
  const Position even_part = even_part_of(position);
  const Position even = even_part.scaled(2);
  if (!fits_sieve(even_part) || !uses_sieve(even, options.engine)) return;
  options.max_move = least_odd;
  const FamilyVerdict family = solve_family({even, {{2, 1}}}, facts, options, context);
  for (StrategyReply& reply : replies) {
    if (reply.move % 2 == 0 || reply.move >= least_odd - 2 * even_part.frobenius().value()) continue;
    if (const Verdict reached = family.at(reply.move / 2); !reached.winning_moves.empty())
      reply.answer = reached.winning_moves.front();
  }
}

Answers answers_to_odd_moves(const Position& position, FactBase& facts, const SearchOptions& options,
                             const SearchContext& context) {
  const FamilyVerdict family = solve_family({position, {{2, 1}}}, facts, options, context);
  if (family.limit() != Limit::none) return {.limit = family.limit()};
  const auto has_no_winner = [](const auto& verdict) { return verdict.winning_moves.empty(); };
  if (std::ranges::any_of(family.residues, has_no_winner) ||
      std::ranges::any_of(family.exceptions, has_no_winner))
    throw Contradiction(position.to_string() + " is said to be P, but its sieve has a winning move");

  Answers answers;
  const Number modulus = least_modulus(family);
  for (Number residue = 0; residue < modulus; ++residue) {
    const auto start = [&](const Linear& answer) { return start_of(family, answer, residue, modulus); };
    const Linear answer = std::ranges::min(common_winners(family, residue, modulus), {}, start);
    const Linear in_move = answer.slope == 0 ? answer : Linear{1, answer.plus - 1};
    answers.rules.push_back({odd_move(residue), 2 * modulus, odd_move(start(answer)), in_move});
    for (Number k = start(answer) - modulus; k >= 1; k -= modulus)
      answers.replies.push_back({odd_move(k), family.at(k).winning_moves.front()});
  }
  return answers;
}

}  // namespace sylver
