#include "proof/family_prover.hpp"

#include "engine/large_n.hpp"

namespace sylver {
namespace {

// The checker reads a finite position and all its moves from the even parts. So it does the odd moves of an
// even position, whose even moves need assertions.
FurtherRows list_for_cells(const FamilyVerdict& verdict, const LargeN& large, bool theorems,
                           AssertionGraph& graph, const Budget& budget) {
  const Family& family = verdict.family;
  FurtherRows rows;
  const auto require = [&](const Position& even_part, Row end) {
    rows[even_part] = std::max(rows[even_part], end);
  };
  const auto reach = [&](const Position& cell) {
    require(even_part_of(cell), least_odd_member(cell) / 2 + 1);
  };
  const Position fixed_half = family.fixed().reduced();
  if (large.has_cells()) {
    require(fixed_half, kNoRow);
    for (const Number gap : fixed_half.legal_moves()) require(fixed_half.play(gap), kNoRow);
  }

  std::map<Position, std::vector<Number>> winners_of_even;
  for (Number n = family.first(); n < large.start() + 2; ++n) {
    budget.check();
    const Position position = family.at(n);
    if (!position.is_finite()) {
      winners_of_even[position] = verdict.at(n).winning_moves;
    } else if (n < large.start()) {
      reach(position);
      for (const Number move :
           near_moves(position, 2 * std::max<Number>(even_part_of(position).frobenius().value(), 0)))
        reach(position.play(move));
    }
  }

  std::vector<Position> reached;
  for (const auto& [position, winners] : winners_of_even) {
    const Position half = position.reduced();
    require(half, theorems && half.genus() > 0 && half.is_quiet_end() == true
                      ? half.frobenius().value() / 2 + 1
                      : kNoRow);
    for (const Number gap : half.legal_moves()) {
      graph.assert_move(position, 2 * gap, std::ranges::binary_search(winners, 2 * gap));
      reached.push_back(position.play(2 * gap));
    }
  }
  graph.complete();
  for (const Position& position : reached) {
    if (const NoProof* obstacle = graph.obstacle_to(position)) throw LimitReached(obstacle->verdict.limit);
    graph.list(position);
  }
  return rows;
}

// The small n, and the fixed part where large n come to it, are proved as the rows of a table are.
std::vector<Statement> rows_under(const FamilyVerdict& verdict, const LargeN& large) {
  std::map<Position, Statement> by_position;
  for (Number n = verdict.family.first(); n < large.start() + large.modulus(); ++n) {
    if (n >= large.start() && large.case_of(n) != LargeCase::fixed_part) continue;
    const Position position = n < large.start() ? verdict.family.at(n) : verdict.family.fixed();
    const Verdict stated = verdict.at(n);
    Statement& row = by_position.try_emplace(position, Statement{position, stated.outcome}).first->second;
    std::vector<Number> moves;
    std::ranges::set_union(row.winning_moves, stated.winning_moves, std::back_inserter(moves));
    row.winning_moves = std::move(moves);
  }
  std::vector<Statement> rows;
  for (const auto& [position, row] : by_position) rows.push_back(row);
  return rows;
}

}  // namespace

Proof prove_family(const FamilyVerdict& verdict, FactBase& facts, const SearchOptions& options,
                   const SearchContext& context) {
  const LargeN large(verdict.family, options.theorems);
  if (verdict.family.fixed().gcd() == 2) {
    Proof proof{.statements = {},
                .is_of_table = true,
                .assertions = {},
                .members = {},
                .replays = {},
                .family = verdict};
    build_proof(proof, facts, options, context, [&](AssertionGraph& graph, Search&) {
      return list_for_cells(verdict, large, options.theorems, graph, Budget(context, std::nullopt));
    });
    return proof;
  }
  TableProof table = prove_rows(rows_under(verdict, large), facts, options, context);
  if (!table.left_out.empty()) throw LimitReached(table.left_out.front().limit);
  FamilyVerdict& stated = table.proof.family.emplace(verdict);
  for (Verdict& exception : stated.exceptions) exception.moves_complete = exception.outcome == Outcome::P;
  for (ResidueVerdict& residue : stated.residues) residue.moves_complete = residue.outcome == Outcome::P;
  return std::move(table.proof);
}

}  // namespace sylver
