#include "family_rule.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace check {
namespace {

EvenPart& part_of_family(EvenParts& parts, const Position& half) {
  EvenPart* part = parts.find(half);
  require(part != nullptr, "the even part ", half, " is not listed");
  return *part;
}

// A finite position and its near moves, as cells. With all odd members raised by the same amount, they stand
// for every larger n of the same parity, if this n is large.
class Cells {
 public:
  Cells(const Position& position, EvenParts& parts) : itself_(cell_of(position, parts)) {
    const Semigroup semigroup(position);
    const Number reach = 2 * itself_.part->frobenius();
    const auto add = [&](Number move) {
      if (move > 1 && !semigroup.contains(move))
        moves_.emplace_back(move, cell_of(position.after(move), parts));
    };
    for (Number even = 2; even <= reach; even += 2) add(even);
    for (Number odd = 2 * itself_.row + 1 - reach; odd <= 2 * itself_.row + 1 + reach; odd += 2) add(odd);
  }

  const EvenPart& part() const { return *itself_.part; }

  // At n, if these are the cells at `start`, and the least odd member has the slope a. `odd_winners` are
  // those of twice the even part.
  Finding finding(const Vector<Number>& odd_winners, Number a = 0, Number start = 0, Number n = 0) const {
    const Number rows = a * (n - start) / 2;
    const auto is_p = [&](const Cell& cell) { return cell.part->is_p(*cell.p_rows, cell.row + rows); };
    Finding found{is_p(itself_) ? Outcome::p : Outcome::n, {}, true};
    for (const Number move : odd_winners) {
      if (move / 2 < itself_.row + rows - part().frobenius()) found.moves.push_back({0, move});
    }
    for (const auto& [move, cell] : moves_) {
      if (is_p(cell)) found.moves.push_back(move % 2 == 0 ? Term{0, move} : Term{a, move - a * start});
    }
    std::sort(found.moves.begin(), found.moves.end());
    return found;
  }

 private:
  struct Cell {
    const EvenPart* part;
    const Bits* p_rows;
    Number row;
  };

  static Cell cell_of(const Position& position, EvenParts& parts) {
    EvenPart& part = part_of_family(parts, even_part_of_cell(position));
    return {&part, &part.watch(position), row_of(position)};
  }

  Cell itself_;
  Vector<std::pair<Number, Cell>> moves_;
};

using Asserted = std::map<Position, Outcome>;

Outcome asserted_outcome(const Asserted& outcomes, const Position& position) {
  const auto found = outcomes.find(position);
  require(found != outcomes.end(), "no assertion is about ", position);
  return found->second;
}

// Finds each n with all its winning moves. Only the even moves of an even position come from assertions.
class ByEvenParts {
 public:
  ByEvenParts(const Family& family, EvenParts& parts, const Asserted& outcomes, Theorems& theorems)
      : family_(family), parts_(parts), outcomes_(outcomes), theorems_(theorems) {
    for (const Number n : {family.large(), family.large() + 1}) {
      if (!family.left_at(n).empty()) large_.at(n % 2).emplace(family.at(n), parts);
    }
  }

  // From the first of these on, what is found repeats after the second.
  std::pair<Number, Number> repetition(Number most) const {
    if (!large_[0] && !large_[1]) return {family_.large(), 1};
    const EvenPart& fixed = part_of_family(parts_, family_.fixed().divided_by(2));
    Vector<const EvenPart*> read = fixed.children();
    read.push_back(&fixed);
    Number row = 0;
    Number period = 1;
    for (const EvenPart* part : read) {
      require(part->is_settled(), "family: the even part ", part->position(), " is not settled");
      row = std::max(row, part->settled_from() + fixed.frobenius());
      period = std::min(std::lcm(period, std::min(part->period(), most)), most);
      if (period == most) break;
    }
    Number start = family_.large();
    for (const Term& term : family_.varying()) start = std::max(start, (2 * row + 1 - term.c) / term.a + 1);
    return {start, 2 * period};
  }

  Finding finding(Number n) {
    if (n >= family_.large()) {
      const std::optional<Cells>& cells = large_.at(n % 2);
      if (!cells) return of_fixed_ ? *of_fixed_ : of_fixed_.emplace(of_even_position(family_.fixed()));
      return cells->finding(odd_winners(cells->part()), family_.left_at(n).front().a,
                            family_.large() + (n - family_.large()) % 2, n);
    }
    const Position position = family_.at(n);
    if (position.gcd() == 2) return of_even_position(position);
    const Cells cells(position, parts_);
    return cells.finding(odd_winners(cells.part()));
  }

 private:
  // Those in the replayed rows. A settled part has no others.
  const Vector<Number>& odd_winners(const EvenPart& part) {
    const auto [entry, is_new] = odd_winners_.try_emplace(&part);
    for (Number row = 1; is_new && row < part.rows(); ++row) {
      if (part.is_winner(row)) entry->second.push_back(2 * row + 1);
    }
    return entry->second;
  }

  Finding of_even_position(const Position& position) {
    const EvenPart& part = part_of_family(parts_, position.divided_by(2));
    if (!part.is_settled()) {
      // In a short position, an odd move above F makes a quiet end other than {2,3}.
      require(
          part.genus() > 0 && part.frobenius() == 2 * part.genus() - 1 && 2 * part.rows() > part.frobenius(),
          "the even part ", part.position(), " is not settled");
      theorems_.insert({quiet_end_theorem, hutchings_theorem});
    }
    Finding found{Outcome::n, {}, true};
    for (const Number move : odd_winners(part)) found.moves.push_back({0, move});
    for (const Number gap : part.gaps()) {
      if (asserted_outcome(outcomes_, position.after(2 * gap)) == Outcome::p)
        found.moves.push_back({0, 2 * gap});
    }
    if (found.moves.empty()) found.outcome = Outcome::p;
    std::sort(found.moves.begin(), found.moves.end());
    return found;
  }

  const Family& family_;
  EvenParts& parts_;
  const Asserted& outcomes_;
  Theorems& theorems_;
  std::array<std::optional<Cells>, 2> large_;
  std::optional<Finding> of_fixed_;
  std::map<const EvenPart*, Vector<Number>> odd_winners_;
};

// Finds the small n and the fixed part from the assertions, and the other large n by a theorem.
class ByTheorems {
 public:
  ByTheorems(const Family& family, const Asserted& outcomes, Theorems& theorems)
      : family_(family), outcomes_(outcomes), theorems_(theorems) {}

  Finding finding(Number n) const {
    if (n < family_.large()) return asserted(family_.at(n), family_.stated(n).moves, n);
    const Vector<Term> left = family_.left_at(n);
    if (!left.empty()) return by_theorem(left, n);
    Vector<Term> constants = family_.stated(n).moves;
    std::erase_if(constants, [](const Term& move) { return move.a != 0; });
    return asserted(family_.fixed(), constants, n);
  }

 private:
  // With those of the `moves` that an assertion shows to win.
  Finding asserted(const Position& position, const Vector<Term>& moves, Number n) const {
    const Outcome outcome = asserted_outcome(outcomes_, position);
    Finding found{outcome, {}, outcome == Outcome::p};
    for (const Term& term : moves) {
      const Number move = term.at(n);
      if (move < 2 || move > INT32_MAX || position.contains(move)) continue;
      const auto reached = outcomes_.find(position.after(move));
      if (reached != outcomes_.end() && reached->second == Outcome::p) found.moves.push_back(term);
    }
    return found;
  }

  Finding by_theorem(const Vector<Term>& left, Number n) const {
    const Position& fixed = family_.fixed();
    Number divisor = fixed.gcd();
    for (const Term& term : left)
      divisor = std::gcd(divisor, std::gcd(term.at(n), term.a * family_.modulus()));

    Finding by_primes{Outcome::n, {}, false};
    for (Number prime = 5; prime <= divisor; ++prime) {
      if (divisor % prime == 0 && is_prime(prime)) by_primes.moves.push_back({0, prime});
    }
    const bool is_pair = divisor == 1 && family_.resultant() != 0;
    if (is_pair || !by_primes.moves.empty()) {
      theorems_.insert({sylvester_theorem, hutchings_theorem});
      return by_primes;
    }
    if (divisor == 1 && fixed.gcd() != 0 && left.size() == 1) {
      const Semigroup quotient(fixed.divided_by(fixed.gcd()));
      require(quotient.frobenius() == 2 * quotient.genus() - 1, "the fixed part is long, not short");
      theorems_.insert({quotient.genus() == 0 ? sylvester_theorem : quiet_end_theorem, hutchings_theorem});
      return {Outcome::n, {}, false};
    }
    require(fixed == Position{{8, 12}} && left.size() == 2 && left[0].at(n) % 8 == 2 &&
                left[1] == Term{left[0].a, left[0].c + 4},
            "no theorem covers its residue");
    theorems_.insert(blok_pairing);
    return {Outcome::p, {}, true};
  }

  const Family& family_;
  const Asserted& outcomes_;
  Theorems& theorems_;
};

Finding with_values_at(Number n, Finding finding) {
  for (Term& move : finding.moves) move = {0, move.at(n)};
  std::sort(finding.moves.begin(), finding.moves.end());
  finding.moves.erase(std::unique(finding.moves.begin(), finding.moves.end()), finding.moves.end());
  return finding;
}

void require_implied(const Finding& stated, const Finding& found) {
  require(stated.outcome == found.outcome, "it is ", found.outcome == Outcome::p ? "P, not N" : "N, not P");
  for (const Term& move : stated.moves)
    require(std::ranges::count(found.moves, move) > 0, "the move ", move,
            found.is_complete ? " does not win" : " is not shown to win");
  if (!stated.is_complete) return;
  require(found.is_complete, "it is not shown that no other move wins");
  for (const Term& move : found.moves)
    require(std::ranges::count(stated.moves, move) > 0, "the move ", move, " wins too");
}

constexpr Number most_checked_n = 100'000'000;

// What is found repeats after `period` from `start` on. Once the statement does too, one joint period in
// which the two agree as terms in n stands for all later ones.
template <class Finder>
void check_every_n(const Family& family, Finder& finder, Number start, Number period) {
  start = std::max(start, family.from());
  const Number end = start + std::lcm(period, family.period());
  if (end > most_checked_n) throw NotChecked("the periods of its family are too long");
  for (Number n = family.first(); n < end; ++n) {
    try {
      const Finding stated = family.stated(n);
      const Finding found = finder.finding(n);
      n < start ? require_implied(with_values_at(n, stated), with_values_at(n, found))
                : require_implied(stated, found);
    } catch (const Invalid& failure) {
      throw Invalid(text("family, at n = ", n, ": ", failure.what()));
    }
  }
}

}  // namespace

void watch_family(const Family& family, EvenParts& parts) {
  for (Number n = family.first(); n < family.large() + 2 && family.fixed().gcd() == 2; ++n) {
    if (const Position position = family.at(n); position.gcd() == 1) const Cells watched(position, parts);
  }
}

void check_family(const Family& family, EvenParts& parts, Conclusion& conclusion) {
  conclusion.theorems.insert(family_lemma);
  Asserted outcomes;
  for (const Assertion& assertion : conclusion.proved)
    outcomes.emplace(assertion.position, assertion.outcome);
  if (family.fixed().gcd() == 2) {
    ByEvenParts finder(family, parts, outcomes, conclusion.theorems);
    const auto [start, period] = finder.repetition(most_checked_n);
    check_every_n(family, finder, start, period);
  } else {
    const ByTheorems finder(family, outcomes, conclusion.theorems);
    check_every_n(family, finder, family.large(), family.modulus());
  }
}

}  // namespace check
