#include "assertions.hpp"

#include <set>
#include <utility>

namespace check {
namespace {

enum class Rule : std::uint8_t {
  over,
  move,
  hutchings,
  member,
  cell,
  short_position,
  period,
  prime,
  pairing,
  stealing
};

// The assertions that an assertion cites. All have been checked.
using Premises = Vector<const Assertion*>;

// The premises must say, in order, that the moves lead to this outcome.
void check_premises(const Position& position, const Vector<Number>& moves, Outcome outcome,
                    const Premises& premises) {
  require(premises.size() == moves.size(), "it has ", premises.size(), " premises, and needs ", moves.size());
  for (std::size_t k = 0; k < moves.size(); ++k) {
    require(moves[k] <= INT32_MAX, "the move ", moves[k], " is above 2^31 - 1");
    const Assertion needed{position.after(moves[k]), outcome};
    require(*premises[k] == needed, "the move ", moves[k], " needs the premise that ", needed, ", not that ",
            *premises[k]);
  }
}

void require_legal(const Position& position, Number move) {
  require(move != 1, "the winning move is 1, and naming 1 loses");
  require(move <= INT32_MAX, "the move ", move, " is above 2^31 - 1");
  require(move > 1 && !position.contains(move), "the move ", move, " is illegal");
}

void check_hutchings(const Position& position) {
  require(position.gcd() == 1, "the position is not finite");
  require(!position.contains(2) || !position.contains(3), "Hutchings' theorem needs a genus above 1");
  if (position.generators.size() == 2) return;  // A coprime pair is symmetric, as Sylvester showed.
  const Semigroup semigroup(position);
  const Number genus = semigroup.genus();
  const Number frobenius = semigroup.frobenius();
  require(frobenius == 2 * genus - 1 || frobenius == 2 * genus - 2, "it is no ender: its genus is ", genus,
          " and its Frobenius number ", frobenius);
}

const EvenPart& listed_part(const EvenParts& parts, const Position& half) {
  const EvenPart* part = parts.find(half);
  require(part != nullptr, "its even part ", half, " is not listed");
  return *part;
}

void check_cell(const Position& position, const EvenParts& parts) {
  require(position.gcd() == 1, "the position is not finite");
  require(listed_part(parts, even_part_of_cell(position)).is_p(position), "its cell is N");
}

// The moves of a short position that the Quiet End Theorem does not refute, ascending.
Vector<Number> remaining_moves(const Position& position, Number largest_genus) {
  const Number divisor = position.gcd();
  require(is_prime(divisor), "it is not short: its gcd ", divisor, " is not prime");
  const Position quotient = position.divided_by(divisor);
  const Semigroup semigroup(quotient);
  const Number genus = semigroup.genus();
  const Number frobenius = semigroup.frobenius();
  require(genus > 0, "it is not short: it is a single prime");
  require(frobenius == 2 * genus - 1, "it is long, not short: ", quotient, " is no quiet end position");
  // This refuses a false assertion before the work of listing its moves.
  require(genus <= largest_genus, "it has too few premises for the genus ", genus, " of ", quotient);
  Vector<Number> remaining;
  for (Number gap = 1; gap <= frobenius; ++gap) {
    if (semigroup.contains(gap)) continue;
    if (gap > 1 && gap % divisor != 0) remaining.push_back(gap);
    remaining.push_back(size_product(divisor, gap));
  }
  std::ranges::sort(remaining);
  return remaining;
}

void check_short(const Position& position, const Premises& premises) {
  check_premises(position, remaining_moves(position, std::ssize(premises)), Outcome::n, premises);
}

// If the move does not win, then a reply that eliminates it does, and reaches the same P-position at once.
void check_stealing(const Position& position, Number move, const Premises& premises) {
  require_legal(position, move);
  const Position reached = position.after(move);
  // Only a smaller reply can eliminate the move.
  Vector<Number> replies = remaining_moves(reached, std::ssize(premises) + move);
  std::erase_if(replies, [&](Number reply) { return reply < move && position.after(reply).contains(move); });
  check_premises(reached, replies, Outcome::n, premises);
}

void check_periodic(const Position& position, const EvenParts& parts, const Premises& premises) {
  require(position.gcd() == 2, "a period needs the gcd 2");
  const Position half = position.divided_by(2);
  const EvenPart& part = listed_part(parts, half);
  require(part.is_periodic(), "its even part ", half, " is not listed as periodic");
  Vector<Number> even_moves;
  for (const Number gap : part.gaps()) even_moves.push_back(2 * gap);
  check_premises(position, even_moves, Outcome::n, premises);
}

void check_pairing(const Position& position) {
  Vector<Number> others = position.generators;
  const bool has_8_and_12 = std::erase(others, 8) + std::erase(others, 12) == 2;
  if (has_8_and_12 && others.empty()) return;
  // For n >= 1 all four generators are minimal. With n = 0, the generator 8 or 12 would not be.
  std::ranges::sort(others, {}, [](Number n) { return n % 8; });
  require(has_8_and_12 && others.size() == 2 && others[0] % 8 == 2 && others[1] % 8 == 6,
          "the pairing covers only {8,12} and {8,12,8n+2,8n+6}");
  require(others[0] / 8 == others[1] / 8, "the pairing needs one n in 8n+2 and 8n+6, not ", others[0] / 8,
          " and ", others[1] / 8);
}

struct AssertionChecker {
  const AssertionTable& table;
  const Members& members;
  const EvenParts& parts;
  Vector<Assertion> proved;
  Theorems theorems;

  void prove(Number row) {
    Position position = Position::from_file(table.position[row]);
    const Rule last_rule = table.allows_stealing ? Rule::stealing : Rule::pairing;
    require(table.rule[row] >= 0 && table.rule[row] <= static_cast<Number>(last_rule), "there is no rule ",
            table.rule[row]);
    const auto rule = static_cast<Rule>(table.rule[row]);
    Premises premises;
    for (const Number premise : table.premises[row]) {
      require(premise >= 0 && premise < row, "the premise ", premise, " is not an earlier assertion");
      premises.push_back(&proved[premise]);
    }
    const bool takes_move = rule == Rule::move || rule == Rule::stealing;
    require(premises.empty() || takes_move || rule == Rule::short_position || rule == Rule::period,
            "its rule takes no premises");
    require(table.move[row] == 0 || takes_move, "its rule takes no move");
    const Outcome outcome = apply(rule, position, table.move[row], premises);
    proved.push_back({std::move(position), outcome});
  }

  Outcome apply(Rule rule, const Position& position, Number move, const Premises& premises) {
    switch (rule) {
      case Rule::over:
        require(position.contains(1), "the game is not over");
        return Outcome::n;
      case Rule::move:
        require_legal(position, move);
        check_premises(position, {move}, Outcome::p, premises);
        return Outcome::n;
      case Rule::hutchings:
        check_hutchings(position);
        if (position.generators.size() == 2) theorems.insert(sylvester_theorem);
        theorems.insert(hutchings_theorem);
        return Outcome::n;
      case Rule::member:
        require(members.contains(position), "it is not in Q, the set of members");
        return Outcome::p;
      case Rule::cell:
        check_cell(position, parts);
        return Outcome::p;
      case Rule::short_position:
        check_short(position, premises);
        theorems.insert({quiet_end_theorem, hutchings_theorem});
        return Outcome::p;
      case Rule::period:
        check_periodic(position, parts, premises);
        return Outcome::p;
      case Rule::prime:
        require(position.generators.size() == 1 && position.gcd() >= 5 && is_prime(position.gcd()),
                "it is not a single prime of at least 5");
        theorems.insert({sylvester_theorem, hutchings_theorem});
        return Outcome::p;
      case Rule::pairing:
        check_pairing(position);
        theorems.insert(blok_pairing);
        return Outcome::p;
      case Rule::stealing:
        check_stealing(position, move, premises);
        theorems.insert({quiet_end_theorem, hutchings_theorem});
        return Outcome::n;
    }
    throw Invalid("there is no such rule");
  }
};

Assertion statement_in(const StatementTable& table, Number row) {
  require(table.outcome[row] == 1 || table.outcome[row] == 2, "its outcome is neither P nor N");
  return {Position::from_file(table.position[row]), static_cast<Outcome>(table.outcome[row])};
}

void check_statements(const StatementTable& table, const Vector<Assertion>& proved) {
  const auto by_position = [](const Assertion* assertion) -> const Position& { return assertion->position; };
  Vector<const Assertion*> sorted;
  for (const Assertion& assertion : proved) sorted.push_back(&assertion);
  std::ranges::sort(sorted, std::less(), by_position);
  const auto require_proved = [&](const Assertion& assertion) {
    const auto found = std::ranges::lower_bound(sorted, assertion.position, std::less(), by_position);
    require(found != sorted.end() && **found == assertion, "no assertion proves that ", assertion);
  };
  std::set<Position> stated;
  for (Number row = 0; row < table.position.size(); ++row) {
    try {
      const Assertion statement = statement_in(table, row);
      require(!proved.empty(), "there are no assertions");
      if (!table.is_of_table) {
        require(proved.back() == statement, "the last assertion proves that ", proved.back(), ", not that ",
                statement);
        continue;
      }
      require_proved(statement);
      Number previous = 0;
      for (const Number move : table.winning_moves[row]) {
        require_legal(statement.position, move);
        require(std::exchange(previous, move) < move, "its winning moves do not ascend");
        require_proved({statement.position.after(move), Outcome::p});
      }
      require(stated.insert(statement.position).second, "it is stated twice");
    } catch (const Invalid& failure) {
      throw Invalid(text("statement, ", braces(table.position[row]), ": ", failure.what()));
    }
  }
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Assertion& assertion) {
  return out << assertion.position << " is " << (assertion.outcome == Outcome::p ? "P" : "N");
}

void watch_cells(const AssertionTable& assertions, EvenParts& parts) {
  for (Number row = 0; row < assertions.position.size(); ++row) {
    if (assertions.rule[row] != static_cast<Number>(Rule::cell)) continue;
    try {
      const Position position = Position::from_file(assertions.position[row]);
      EvenPart* part = position.gcd() == 1 ? parts.find(even_part_of_cell(position)) : nullptr;
      if (part != nullptr) part->watch(position);
    } catch (const Invalid&) {
      continue;  // The assertion is refused in its turn.
    }
  }
}

Conclusion check_assertions(const Proof& proof, const Members& members, const EvenParts& parts) {
  AssertionChecker checker{proof.assertions, members, parts, {}, {}};
  for (Number row = 0; row < proof.assertions.position.size(); ++row) {
    try {
      checker.prove(row);
    } catch (const Invalid& failure) {
      throw Invalid(
          text("assertion ", row, ", ", braces(proof.assertions.position[row]), ": ", failure.what()));
    }
  }
  check_statements(proof.statement, checker.proved);
  for (const EvenPart& part : parts.listed()) {
    checker.theorems.insert(cell_lemma);
    if (part.has_winner()) checker.theorems.insert(dying_lemma);
    if (part.is_periodic()) checker.theorems.insert(period_lemma);
  }
  return {std::move(checker.proved), checker.theorems};
}

}  // namespace check
