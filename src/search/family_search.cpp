#include "search/family_search.hpp"

#include <numeric>
#include <set>

#include "base/arithmetic/primes.hpp"
#include "engine/theorems.hpp"
#include "search/family_cells.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

ResidueVerdict for_all_n(const Verdict& verdict) {
  ResidueVerdict residue{verdict.outcome, {}, verdict.moves_complete, verdict.reason, verdict.limit};
  for (const Number move : verdict.winning_moves) residue.winning_moves.push_back({0, move});
  return residue;
}

// The reason does not count: {2,n} is won by 3 alone, whether n is even or odd.
bool say_the_same(const ResidueVerdict& a, const ResidueVerdict& b) {
  return std::tie(a.outcome, a.winning_moves, a.moves_complete, a.limit) ==
         std::tie(b.outcome, b.winning_moves, b.moves_complete, b.limit);
}

void shorten_to_least_period(std::vector<ResidueVerdict>& residues) {
  for (const Number prime : prime_factors(std::ssize(residues))) {
    while (std::ssize(residues) % prime == 0 && std::equal(residues.begin() + std::ssize(residues) / prime,
                                                           residues.end(), residues.begin(), say_the_same))
      residues.resize(residues.size() / prime);
  }
}

// The verdicts on the positions of the small n, and on the fixed part if some large n come to that.
std::map<Position, Verdict> search_small_n(const Family& family, const LargeN& large, Search& search,
                                           const SearchContext& context) {
  std::map<Position, Verdict> verdicts;
  std::set<Position> asked;
  for (Number n = family.first(); n < large.start() + large.modulus(); ++n) {
    if (context.stop.stop_requested()) throw Stopped();
    if (large.case_of(n) == LargeCase::fixed_part && n >= large.start()) asked.insert(family.fixed());
    if (n >= large.start()) continue;
    // Where a theorem names no move for the large n, none is sought for the small ones that it covers.
    Position position = family.at(n);
    const Fact fact = large.case_of(n) == LargeCase::theorem ? fact_without_search(position, true) : Fact();
    if (fact.outcome == Outcome::unknown) {
      asked.insert(std::move(position));
    } else {
      verdicts[position] = {fact.outcome, fact.winning_moves, fact.is_complete(), fact.reason};
    }
  }

  const std::vector<Position> positions(asked.begin(), asked.end());
  const std::vector<Verdict> found = search.solve_parts(positions);
  for (std::size_t row = 0; row < positions.size(); ++row) verdicts[positions[row]] = found[row];
  return verdicts;
}

}  // namespace

FamilyVerdict solve_family(const Family& family, FactBase& facts, SearchOptions options,
                           const SearchContext& context) {
  const LargeN large(family, options.theorems);
  if (options.nim) throw InputError("--nim is for finite positions, and not for a family");
  if (large.has_cells() && !uses_sieve(family.fixed(), options.engine))
    throw InputError("this family is decided by the sieve, so --engine can only be auto or sieve");
  options.moves = std::nullopt;
  Search search(facts, options, context);
  std::optional<FamilyCells> cells;
  if (large.has_cells()) cells.emplace(family, large, search.engines(), options, context);
  const std::map<Position, Verdict> small = search_small_n(family, large, search, context);

  const auto at_large = [&](Number n) {
    const LargeCase its_case = large.case_of(n);
    if (its_case == LargeCase::fixed_part) return for_all_n(small.at(family.fixed()));
    if (its_case == LargeCase::theorem) return large.by_theorem(n).value();
    // Where the sieve was cut short, a theorem may still give the outcome.
    const ResidueVerdict sieved = cells->at(n);
    ResidueVerdict known = sieved.outcome == Outcome::unknown && options.theorems
                               ? large.by_theorem(n).value_or(sieved)
                               : sieved;
    known.limit = sieved.limit;
    return known;
  };
  const auto at = [&](Number n) {
    if (n < large.start()) return small.at(family.at(n));
    return large.case_of(n) == LargeCase::fixed_part ? small.at(family.fixed()) : at_large(n).at(n);
  };

  FamilyVerdict verdict{family, std::max(large.start(), cells ? cells->start() : 0)};
  verdict.residues.resize(cells ? cells->period() : large.modulus());
  for (Number n = verdict.from; n < verdict.from + verdict.period(); ++n)
    verdict.residues[n % verdict.period()] = at_large(n);
  shorten_to_least_period(verdict.residues);
  const auto follows_rule = [&](Number n) {
    return verdict.residues[n % verdict.period()].describes(n, at(n));
  };
  while (verdict.from > family.first() && follows_rule(verdict.from - 1)) --verdict.from;
  for (Number n = family.first(); n < verdict.from; ++n) verdict.exceptions.push_back(at(n));
  return verdict;
}

}  // namespace sylver
