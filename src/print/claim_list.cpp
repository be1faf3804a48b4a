#include "print/claim_list.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sylver {
namespace {

// One number holds a claim's small fields, and which of kClaimedNumbers it has.
struct Flags {
  Outcome outcome;
  bool moves_complete;
  bool is_long;
  bool unused;
  std::uint32_t claimed_numbers;
};

}  // namespace

void ClaimList::add(const Claim& claim) {
  starts_.push_back(std::ssize(numbers_));
  for (const std::vector<Number>* list : {&claim.key, &claim.winning_moves}) {
    numbers_.push_back(std::ssize(*list));
    numbers_.insert(numbers_.end(), list->begin(), list->end());
  }
  Flags flags{claim.outcome, claim.moves_complete, claim.is_long, false, 0};
  for (const auto& [index, value] : claim.numbers) flags.claimed_numbers |= 1U << index;
  numbers_.insert(numbers_.end(),
                  {static_cast<Number>(claim.line), claim.listed_to, std::bit_cast<Number>(flags)});
  for (const auto& [index, value] : claim.numbers) numbers_.push_back(value);
}

Claim ClaimList::operator[](std::size_t index) const {
  Claim claim;
  auto next = numbers_.begin() + starts_[index];
  for (std::vector<Number>* list : {&claim.key, &claim.winning_moves}) {
    list->assign(next + 1, next + 1 + *next);
    next += 1 + *next;
  }
  claim.line = *next++;
  claim.listed_to = *next++;
  const auto flags = std::bit_cast<Flags>(*next++);
  claim.outcome = flags.outcome;
  claim.moves_complete = flags.moves_complete;
  claim.is_long = flags.is_long;
  for (std::uint32_t rest = flags.claimed_numbers; rest != 0; rest &= rest - 1)
    claim.numbers.emplace_back(std::countr_zero(rest), *next++);
  return claim;
}

void ClaimList::sort_by_key() {
  by_key_.resize(size());
  std::iota(by_key_.begin(), by_key_.end(), 0);
  std::stable_sort(by_key_.begin(), by_key_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::lexicographical_compare(key_of(a).first, key_of(a).second, key_of(b).first, key_of(b).second);
  });
}

std::span<const std::uint32_t> ClaimList::with_key(std::span<const Number> key) const {
  const auto order = [&](std::uint32_t index) {
    return std::lexicographical_compare_three_way(key_of(index).first, key_of(index).second, key.begin(),
                                                  key.end());
  };
  const auto first = std::partition_point(by_key_.begin(), by_key_.end(),
                                          [&](std::uint32_t index) { return std::is_lt(order(index)); });
  return {first, std::partition_point(first, by_key_.end(),
                                      [&](std::uint32_t index) { return std::is_eq(order(index)); })};
}

}  // namespace sylver
