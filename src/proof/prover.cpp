#include "proof/prover.hpp"

#include <fmt/format.h>

#include "engine/sieve/sieve.hpp"
#include "engine/theorems.hpp"
#include "proof/members.hpp"
#include "proof/replays.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

// The rows of its own even part from which the checker reads the odd moves of a position; 0 if it needs none.
Row odd_rows_for(const Position& position, const MoveStatement& statement) {
  if (position.gcd() != 2) return 0;
  if (statement.period) return kNoRow;
  if (!statement.winning_moves || last_move_that_can_win(position)) return 0;
  return statement.last_move ? *statement.last_move / 2 + 1 : kNoRow;
}

// The moves that need assertions of their own.
std::vector<Number> moves_to_assert(const Position& position, const MoveStatement& statement) {
  constexpr Number kLargestAssertedMove = 100'000;
  if (!statement.winning_moves) return {};
  const bool is_replayed = odd_rows_for(position, statement) > 0;
  const std::optional<Number> bound = is_replayed
                                          ? 2 * position.reduced().frobenius().value_or(kLargestNumber)
                                          : last_move_that_can_win(position);
  const Number last = std::min(bound.value_or(kLargestNumber), statement.last_move.value_or(kLargestNumber));
  if (last > kLargestAssertedMove) throw LimitReached(Limit::size);
  std::vector<Number> moves = moves_up_to(position, last);
  if (is_replayed) std::erase_if(moves, [](Number move) { return move % 2 == 1; });
  return moves;
}

// The table is not believed: the search decides each position whose outcome a row asserts.
void assert_rows(std::span<const Statement> rows, AssertionGraph& graph, Search& search,
                 const Budget& untimed) {
  std::map<Position, Outcome> asserted;
  for (const Statement& row : rows) {
    untimed.check();
    for (const Number move : row.winning_moves) asserted[row.position.play(move)] = Outcome::P;
  }
  const auto refuse = [](const Position& position, Outcome outcome, const char* witness) {
    throw Contradiction(fmt::format("the table is wrong: it implies that {} is {}, against {}",
                                    position.to_string(), to_string(outcome), witness));
  };
  for (const Statement& row : rows) {
    untimed.check();
    const auto known = asserted.find(row.position);
    if (known != asserted.end() && known->second != row.outcome)
      refuse(row.position, known->second, "its own row");
    if (row.winning_moves.empty() && !(row.outcome == Outcome::N && graph.assert_by_theorem(row.position)))
      asserted[row.position] = row.outcome;
  }
  std::vector<Position> positions;
  for (const auto& [position, outcome] : asserted) positions.push_back(position);
  const std::vector<Verdict> verdicts = search.solve(positions);
  for (std::size_t index = 0; index < positions.size(); ++index) {
    untimed.check();
    const Outcome outcome = asserted[positions[index]];
    if (verdicts[index].outcome != outcome && verdicts[index].outcome != Outcome::unknown)
      refuse(positions[index], outcome, "a new search");
    graph.assert_verdict(positions[index], verdicts[index]);
  }
  graph.complete();
}

void list_row(const Statement& row, AssertionGraph& graph, TableProof& table) {
  const auto is_listed = [&](const Position& position, std::optional<Number> move) {
    const NoProof* obstacle = graph.obstacle_to(position);
    obstacle != nullptr
        ? table.left_out.push_back({row.position, move, obstacle->verdict.limit, obstacle->position})
        : void(graph.list(position));
    return obstacle == nullptr;
  };
  Statement proved{row.position, row.outcome};
  for (const Number move : row.winning_moves) {
    if (is_listed(row.position.play(move), move)) proved.winning_moves.push_back(move);
  }
  if (!proved.winning_moves.empty()) graph.win_by(row.position, proved.winning_moves.front());
  const bool has_lost_its_moves = proved.winning_moves.empty() && !row.winning_moves.empty();
  if ((!has_lost_its_moves || graph.assert_by_theorem(row.position)) && is_listed(row.position, std::nullopt))
    table.proof.statements.push_back(std::move(proved));
}

TableProof prove_at_once(std::span<const Statement> rows, FactBase& facts, const SearchOptions& options,
                         const SearchContext& context) {
  TableProof table;
  table.proof.is_of_table = true;
  build_proof(table.proof, facts, options, context, [&](AssertionGraph& graph, Search& search) {
    const Budget untimed(context, std::nullopt);
    assert_rows(rows, graph, search, untimed);
    for (const Statement& row : rows) {
      untimed.check();
      list_row(row, graph, table);
    }
    return FurtherRows();
  });
  return table;
}

}  // namespace

// The search gives its memory back before the members are gathered.
void build_proof(Proof& proof, FactBase& facts, SearchOptions options, const SearchContext& context,
                 const AssertionLister& list_assertions) {
  options.moves = Moves::any;
  options.nim = false;
  {
    Search search(facts, options, context);
    AssertionGraph graph(
        options, context, search,
        proof.is_of_table ? AssertionGraph::OnFailure::go_on : AssertionGraph::OnFailure::stop);
    const FurtherRows further = list_assertions(graph, search);
    proof.assertions = graph.take_listed();
    const Budget budget(context, options.time_limit);
    search.engines().with_sieve([&](Sieve& sieve) {
      std::vector<Demand> demands;
      for (const auto& [even_part, rows] : further) demands.push_back({&sieve.part(even_part, budget), rows});
      proof.replays = replays_for(proof.assertions, demands, sieve, budget);
    });
  }
  std::vector<Position> roots;
  for (const Assertion& assertion : proof.assertions) {
    if (assertion.rule == Rule::member) roots.push_back(assertion.position);
  }
  proof.members = members_for(std::move(roots), options, context);
}

Proof prove(const Position& position, FactBase& facts, const SearchOptions& options,
            const SearchContext& context, const MoveStatement& moves) {
  const std::vector<Number> asserted_moves = moves_to_assert(position, moves);
  Proof proof;
  build_proof(proof, facts, options, context, [&](AssertionGraph& graph, Search& search) {
    const Verdict verdict = search.solve({&position, 1}).front();
    graph.show_answers_in(verdict.winning_moves.empty() ? position
                                                        : position.play(verdict.winning_moves.front()));
    graph.assert_verdict(position, verdict);
    for (const Number move : asserted_moves)
      graph.assert_move(position, move, std::ranges::count(moves.winning_moves.value(), move) > 0);
    graph.complete();
    for (const Number move : asserted_moves) graph.list(position.play(move));
    graph.list(position);
    const Row rows = odd_rows_for(position, moves);
    return rows > 0 ? FurtherRows{{position.reduced(), rows}} : FurtherRows();
  });
  proof.statements = {{position, outcome_under(proof.assertions.back().rule)}};
  return proof;
}

TableProof prove_rows(std::span<const Statement> rows, FactBase& facts, const SearchOptions& options,
                      const SearchContext& context) {
  TableProof table;
  const auto attempt = [&](std::span<const Statement> some) {
    table = {};
    return limit_of([&] { table = prove_at_once(some, facts, options, context); });
  };
  const Limit limit_of_all = attempt(rows);
  if (limit_of_all == Limit::none) return table;

  // A set of members or a sieve that is too large does not say whose it is, so the rows are halved until that
  // shows.
  std::vector<Statement> kept;
  std::vector<TableProof::Omission> too_large;
  const auto sift = [&](const auto& self, std::span<const Statement> some, Limit limit) -> void {
    if (limit == Limit::none) return void(kept.insert(kept.end(), some.begin(), some.end()));
    if (some.size() == 1)
      return too_large.push_back({some.front().position, std::nullopt, limit, std::nullopt});
    for (const std::span<const Statement> half : {some.first(some.size() / 2), some.subspan(some.size() / 2)})
      self(self, half, attempt(half));
  };
  sift(sift, rows, limit_of_all);
  if (const Limit limit = attempt(kept); limit != Limit::none) throw LimitReached(limit);
  table.left_out.insert(table.left_out.end(), too_large.begin(), too_large.end());
  return table;
}

}  // namespace sylver
