#include "members.hpp"

namespace check {
namespace {

// The minimal generators of a set that is to be a numerical semigroup. It has every number beyond its words.
Vector<Number> generators_of(const Bits& semigroup) {
  require(has(semigroup, 0), "it is no numerical semigroup: 0 is a gap");
  // The generators are at most F + multiplicity, so twice the words hold them all.
  Bits generated(2 * semigroup.size());
  insert(generated, 0);
  Vector<Number> generators;
  for (Number n = 1; n < bit_count(generated); ++n) {
    if (has(generated, n) || (n < bit_count(semigroup) && !has(semigroup, n))) continue;
    generators.push_back(n);
    add_multiples(generated, n);
    const Number gap = least_outside(generated, 0, semigroup);
    require(gap < 0, "it is no numerical semigroup: the gap ", gap, " is a sum of numbers that are not gaps");
  }
  return generators;
}

}  // namespace

Members::Members(const MemberTable& table, int threads) : table_(table), index_(table.gaps) {
  for_each_row(0, table.gaps.size(), threads, [this](Number row) { check_member(row); });
}

void Members::check_member(Number row) const {
  Vector<Number> generators;
  try {
    const BitsView gaps = table_.gaps[row];
    require(!gaps.empty(), "it has no gaps, so 1 has been named");
    require(gaps.back() != 0, "the last word of its gaps is 0");
    Bits semigroup(gaps.begin(), gaps.end());
    complement(semigroup);
    generators = generators_of(semigroup);  // A semigroup with a gap has the gap 1.
    check_replies(semigroup, row);
  } catch (const Invalid& failure) {
    const std::string position = generators.empty() ? "" : text(", ", braces(generators));
    throw Invalid(text("member ", row, position, ": ", failure.what()));
  }
}

void Members::check_replies(const Bits& semigroup, Number row) const {
  const BitsView gaps = table_.gaps[row];
  const std::span<const Number> replies = table_.replies[row];
  Number moves = -1;
  for (const Word word : gaps) moves += std::popcount(word);
  require(std::ssize(replies) == moves, "it has ", replies.size(), " replies to ", moves, " moves");

  Bits reached;
  auto next_reply = replies.begin();
  for (Number move = 2; move < bit_count(gaps); ++move) {
    if (!has(gaps, move)) continue;
    const Number reply = *next_reply++;
    require(reply != 1, "the reply to ", move, " is 1, and naming 1 loses");
    reached = semigroup;
    add_multiples(reached, move);
    require(reply > 1 && reply < bit_count(reached) && !has(reached, reply), "the reply ", reply, " to ",
            move, " is illegal");
    add_multiples(reached, reply);
    complement(reached);
    require(contains_gaps(reached), "the reply ", reply, " to ", move, " leaves Q, the set of members");
  }
}

bool Members::contains_gaps(BitsView gaps) const {
  while (!gaps.empty() && gaps.back() == 0) gaps = gaps.first(gaps.size() - 1);
  return index_.find(table_.gaps, gaps) != Index::absent;
}

bool Members::contains(const Position& position) const {
  const Semigroup semigroup(position);
  const Number frobenius = semigroup.frobenius();
  if (frobenius >= bit_count(table_.gaps.values)) return false;  // No member is so wide.
  Bits gaps(frobenius / 64 + 1);
  for (Number n = 1; n <= frobenius; ++n) {
    if (!semigroup.contains(n)) insert(gaps, n);
  }
  return contains_gaps(gaps);
}

}  // namespace check
