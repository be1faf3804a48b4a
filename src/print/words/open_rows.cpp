#include "print/words/open_rows.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "facts/verdicts.hpp"
#include "job/rows/row_layout.hpp"
#include "print/words/open_moves.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// "21, 30, 42, 45", with dots at the end unless these are all.
std::string first_few(std::vector<Number> moves, bool are_all) {
  constexpr std::size_t kMostShown = 5;
  std::ranges::sort(moves);
  are_all = are_all && moves.size() <= kMostShown;
  moves.resize(std::min(moves.size(), kMostShown));
  return fmt::format("{}{}", fmt::join(moves, ", "), are_all ? "" : ", ...");
}

// "unknown (time)" or "N, won by 33".
std::string outcome_cell(const Explanation& explanation) {
  const Verdict& verdict = explanation.verdict;
  std::string text(to_string(verdict.outcome));
  if (explanation.stealing_move) text += ", by strategy stealing";
  if (!verdict.winning_moves.empty()) text += ", won by " + first_few(verdict.winning_moves, true);
  if (verdict.limit != Limit::none)
    text += fmt::format(" ({})", replace_all(to_string(verdict.limit), "_", " "));
  return text;
}

std::string open_moves_cell(const Explanation& explanation) {
  const Verdict& verdict = explanation.verdict;
  if (verdict.limit == Limit::none) return "";
  std::vector<Number> moves;
  for (const OpenMove& open : explanation.open) moves.push_back(open.move);
  if (moves.empty()) moves = verdict.open_moves;
  if (!moves.empty() || explanation.is_bounded) return first_few(std::move(moves), explanation.is_bounded);
  return fmt::format("none up to {}", std::max(explanation.listed_to, verdict.searched_to.value_or(0)));
}

// The cells from "move" on.
std::vector<SheetLine> lines_of_steps(const ExplainedRow& row) {
  constexpr std::size_t kMostCandidates = 4;
  std::vector<SheetLine> lines;
  const auto add = [&](std::string move, std::string could_win, std::string step, const Cost& cost) {
    lines.push_back({{std::move(move)},
                     {std::move(could_win)},
                     {std::move(step)},
                     {core_time_of(cost)},
                     {memory_of(cost)}});
  };
  for (const OpenMove& open : row.explanation.open) {
    if (lines.size() == kMostCandidates) break;
    add(std::to_string(open.move), whether_it_could_win(open), next_step_on(open.position, open.next_move),
        open.cost);
  }
  if (const std::optional<Cost>& whole = row.explanation.whole)
    add("all", "", next_step_on(row.position, std::nullopt) + " whole", *whole);
  return lines;
}

}  // namespace

OpenRows open_rows(const Selection& rows, Moves wanted) {
  // Each gets a search of its own.
  constexpr std::size_t kMostPositions = 1000;
  const RowReader reader(rows.table().schema);
  OpenRows open;
  std::set<Position> seen;
  rows.for_each([&](const RowView& row) {
    const Verdict verdict = reader.verdict(row.batch, row.row);
    if (has_moves(fact_in(verdict, Moves::all), wanted)) {
      open.passed_over += verdict.limit != Limit::none && !verdict.winning_moves.empty() ? 1 : 0;
      return;
    }
    Position position = reader.position(row.batch, row.row);
    if (seen.insert(position).second) open.positions.push_back(std::move(position));
    if (open.positions.size() > kMostPositions)
      throw InputError(fmt::format("the table {} has more than {} open rows; choose some with --where",
                                   rows.table().name, format_count(kMostPositions)));
  });
  return open;
}

Sheet sheet_of_open_moves(std::span<const ExplainedRow> rows) {
  std::vector<SheetLine> lines{{{"position", SheetCell::Kind::mathematics},
                                {"outcome"},
                                {"open moves"},
                                {"move", SheetCell::Kind::number},
                                {"could we prove that it wins?"},
                                {"next step"},
                                {"core time", SheetCell::Kind::number},
                                {"memory", SheetCell::Kind::number}}};
  for (const ExplainedRow& row : rows) {
    SheetLine start{{row.position.to_string(), SheetCell::Kind::mathematics},
                    {outcome_cell(row.explanation)},
                    {open_moves_cell(row.explanation)}};
    std::vector<SheetLine> steps = lines_of_steps(row);
    if (steps.empty()) steps.emplace_back(lines.front().size() - start.size());
    for (const SheetLine& step : steps) {
      lines.push_back(std::exchange(start, SheetLine(start.size())));
      lines.back().insert(lines.back().end(), step.begin(), step.end());
    }
  }
  return sheet_of(std::move(lines));
}

}  // namespace sylver
