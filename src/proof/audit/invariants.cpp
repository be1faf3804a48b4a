#include "proof/audit/invariants.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

using Wide = __int128_t;

// Dijkstra's algorithm on the residues of the least generator, with an edge for each other generator.
std::vector<Number> least_members(const std::vector<Number>& generators) {
  const Number modulus = generators.front();
  std::vector<Number> least(modulus, INT64_MAX);
  std::priority_queue<Number, std::vector<Number>, std::greater<>> reached;
  reached.push(least[0] = 0);
  while (!reached.empty()) {
    const Number member = reached.top();
    reached.pop();
    if (member > least[member % modulus]) continue;
    for (const Number generator : generators) {
      Number& best = least[(member + generator) % modulus];
      if (member + generator < best) reached.push(best = member + generator);
    }
  }
  return least;
}

Number selmers_genus(Wide sum_of_apery_set, Wide modulus) {
  return static_cast<Number>((sum_of_apery_set - modulus * (modulus - 1) / 2) / modulus);
}

// The Apery set of {a,b} is 0, b, ..., (a-1)b, which is its own mirror image.
Invariants invariants_of_pair(Wide a, Wide b) {
  return {static_cast<Number>((a - 1) * b - a), selmers_genus(b * a * (a - 1) / 2, a), true, true};
}

// Let W be the largest element. A position is symmetric when W - w is an element for every element w, and
// pseudo-symmetric when that fails only for w = F/2 + modulus.
Invariants invariants_of_apery_set(const std::vector<Number>& least) {
  const Number modulus = std::ssize(least);
  const Number largest = std::ranges::max(least);
  const Number frobenius = largest - modulus;
  bool is_symmetric = true;
  bool is_ender = true;
  for (const Number element : least) {
    if (least[(largest - element) % modulus] == largest - element) continue;
    is_symmetric = false;
    is_ender &= 2 * (element - modulus) == frobenius;
  }
  return {frobenius, selmers_genus(std::accumulate(least.begin(), least.end(), Wide{0}), modulus), is_ender,
          is_symmetric};
}

}  // namespace

std::optional<Invariants> reduced_invariants_of(std::span<const Number> generators) {
  if (generators.empty()) return std::nullopt;
  const Number gcd =
      std::accumulate(generators.begin(), generators.end(), Number{0}, std::gcd<Number, Number>);
  std::vector<Number> reduced;
  for (const Number generator : generators) reduced.push_back(generator / gcd);
  if (reduced.size() == 2) return invariants_of_pair(reduced.front(), reduced.back());
  if (reduced.front() > AperySet::kLargestModulus) return std::nullopt;
  return invariants_of_apery_set(least_members(reduced));
}

}  // namespace sylver
