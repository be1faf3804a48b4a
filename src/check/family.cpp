#include "family.hpp"

#include <algorithm>

namespace check {
namespace {

// With these, and with n below 2^31, no product overflows.
constexpr Number largest_slope = 1000;
constexpr Number largest_constant = 1'000'000;
constexpr Number most_small_n = 2'000'000;

void check_cases(const CaseTable& cases, Number first, Number end, const char* name) {
  require(std::ssize(cases.index) == end - first, "family: it has ", cases.index.size(), " ", name,
          ", and needs ", end - first);
  for (Number row = 0; row < end - first; ++row) {
    require(cases.index[row] == first + row, "family: its ", name, " are not numbered from ", first,
            " in order");
    require(cases.outcome[row] == 1 || cases.outcome[row] == 2, "family: an outcome is neither P nor N");
    require(cases.moves_complete[row] == 0 || cases.moves_complete[row] == 1,
            "family: moves_complete is neither 0 nor 1");
  }
  for (const Number a : cases.moves_n.values)
    require(a >= 0 && a <= largest_slope, "family: a move has the slope ", a);
  for (const Number c : cases.moves_plus.values)
    require(c >= -INT32_MAX && c <= INT32_MAX, "family: a move has the constant ", c);
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Term& term) {
  if (term.a == 0) return out << term.c;
  return out << (term.a == 1 ? "" : text(term.a)) << 'n' << (term.c > 0 ? "+" : "")
             << (term.c == 0 ? "" : text(term.c));
}

Family::Family(const FamilyTables& tables) : tables_(tables) {
  Vector<Number> fixed;
  for (std::size_t row = 0; row < tables.n.size(); ++row) {
    const Term term{tables.n[row], tables.plus[row]};
    if (term.a == 0) {
      fixed.push_back(term.c);
      continue;
    }
    require(
        term.a > 0 && term.a <= largest_slope && term.c >= -largest_constant && term.c <= largest_constant,
        "family: the number ", term, " is out of range");
    require(varying_.empty() || varying_.back() < term, "family: its numbers do not ascend");
    varying_.push_back(term);
    first_ = std::max(first_, -term.c / term.a + 1);
  }
  fixed_ = Position::from_file(fixed);
  require(!varying_.empty(), "family: no number varies");
  require(period() >= 1, "family: its period is not positive");
  require(from() >= first_, "family: its period starts before n = ", first_);
  check_cases(tables.exceptions, first_, from(), "exceptions");
  check_cases(tables.residues, 0, period(), "residues");
  find_large_n();
}

Number Family::resultant() const {
  if (!fixed_.generators.empty() || varying_.size() != 2) return 0;
  return std::abs(varying_[0].a * varying_[1].c - varying_[1].a * varying_[0].c);
}

void Family::find_large_n() {
  const Number gcd = fixed_.gcd();
  modulus_ = gcd == 4 ? 8 : std::max({gcd, resultant(), Number{1}});
  const Number frobenius = gcd == 0 ? 0 : std::max<Number>(Semigroup(fixed_.divided_by(gcd)).frobenius(), 0);
  const auto too_large = [] { return NotChecked("the numbers of its family are too large"); };
  if (modulus_ > most_small_n || frobenius > most_small_n) throw too_large();
  const Number margin = std::max({2 * gcd * frobenius + 12, modulus_, varying_.back().a});
  // The numbers ascend by slope, and within one slope by value. So neighbours decide.
  const auto is_large = [&](Number n) {
    Term lower;
    for (const Term& term : varying_) {
      if (term.a > lower.a && term.at(n) <= lower.at(n) + margin) return false;
      lower = term;
    }
    return true;
  };
  for (large_ = first_; !is_large(large_); ++large_) {
    if (large_ > most_small_n) throw too_large();
  }
}

Position Family::at(Number n) const {
  Vector<Number> numbers = fixed_.generators;
  for (const Term& term : varying_) numbers.push_back(term.at(n));
  return Position::generated_by(numbers);
}

Vector<Term> Family::left_at(Number n) const {
  Vector<Term> left;
  for (const Term& term : varying_) {
    if (fixed_.gcd() == 0 || term.at(n) % fixed_.gcd() != 0) left.push_back(term);
  }
  return left;
}

Finding Family::stated(Number n) const {
  const CaseTable& cases = n < from() ? tables_.exceptions : tables_.residues;
  const Number row = n < from() ? n - first_ : n % period();
  Finding finding{static_cast<Outcome>(cases.outcome[row]), {}, cases.moves_complete[row] == 1};
  for (std::size_t k = 0; k < cases.moves_plus[row].size(); ++k) {
    const Term move{n < from() ? 0 : cases.moves_n[row][k], cases.moves_plus[row][k]};
    require(finding.moves.empty() || finding.moves.back() < move, "its winning moves do not ascend");
    finding.moves.push_back(move);
  }
  return finding;
}

void Family::write(std::ostream& out, bool wants_list) const {
  bool is_complete = true;
  for (Number n = first_; n < from() + period(); ++n) is_complete &= stated(n).is_complete;
  out << "Verified: the outcome and " << (is_complete ? "all" : "the listed") << " winning moves of ";
  const char* before = "{";
  for (const Number generator : fixed_.generators) out << std::exchange(before, ",") << generator;
  for (const Term& term : varying_) out << std::exchange(before, ",") << term;
  out << "}, for every n from " << first_ << " on. They have the period " << period()
      << " from n = " << from() << " on.\n";

  const auto write_case = [&](Number n) {
    const Finding finding = stated(n);
    out << ": " << (finding.outcome == Outcome::p ? "P" : "N");
    before = ", won by ";
    for (const Term& move : finding.moves) out << std::exchange(before, ", ") << move;
    out << (finding.is_complete ? "\n" : "; other moves may win\n");
  };
  for (Number n = first_; n < from() && wants_list; ++n) {
    out << "  n = " << n;
    write_case(n);
  }
  for (Number residue = 0; residue < period() && wants_list; ++residue) {
    out << "  n = " << residue << " mod " << period();
    write_case(from() * period() + residue);
  }
}

}  // namespace check
