#include "proof/audit/agreement.hpp"

#include <fmt/format.h>

#include "base/machine/hash.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {
namespace {

using SmallGaps = Bits<4>;
constexpr int kLargestSmallGap = 255;

SmallGaps after_naming(const SmallGaps& gaps, Number number) {
  return number > kLargestSmallGap ? gaps : play(gaps, static_cast<int>(number), kLargestSmallGap);
}

SmallGaps small_gaps_of(const Position& position) {
  SmallGaps gaps = (~SmallGaps()).above(0);
  for (const Number generator : position.generators()) gaps = after_naming(gaps, generator);
  return gaps;
}

}  // namespace

void Agreement::add(Position position) {
  const auto [added, is_new] = p_positions_.insert(std::move(position));
  if (!is_new) return;
  constexpr std::size_t kNodes = 160;
  reservation_.add(kNodes + added->generators().size() * sizeof(Number));
  generators_.insert(added->generators().begin(), added->generators().end());
  sketches_.insert(hash_words(small_gaps_of(*added).words()));
}

void Agreement::learn(const StoredRow& row) {
  if (row.verdict.outcome == Outcome::P) add(row.position);
  for (const Number move : row.verdict.winning_moves) add(row.position.play(move));
}

Fault Agreement::fault_in(const StoredRow& row) const {
  const Verdict& verdict = row.verdict;
  if (verdict.outcome == Outcome::N && p_positions_.contains(row.position))
    return "it is N, but another row says that it is P, or has a winning move that reaches it";
  if (!verdict.moves_complete && verdict.outcome != Outcome::P) return std::nullopt;
  const SmallGaps gaps = small_gaps_of(row.position);
  const Number last = row.position.frobenius().value_or(kLargestNumber);
  for (auto move = generators_.begin(); move != generators_.end() && *move <= last; ++move) {
    if (*move <= kLargestSmallGap && !gaps.test(static_cast<int>(*move))) continue;
    if (!sketches_.contains(hash_words(after_naming(gaps, *move).words()))) continue;
    if (std::binary_search(verdict.winning_moves.begin(), verdict.winning_moves.end(), *move)) continue;
    const Position reached = row.position.play(*move);
    if (reached != row.position && p_positions_.contains(reached)) {
      return fmt::format("{} is not listed as winning, but reaches {}, which is P by another row", *move,
                         reached.to_string());
    }
  }
  return std::nullopt;
}

}  // namespace sylver
