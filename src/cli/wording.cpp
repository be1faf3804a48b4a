#include "cli/wording.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "job/rows/row_layout.hpp"
#include "report/export.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string_view who_wins(Outcome outcome) {
  if (outcome == Outcome::unknown) return "it is not proved who wins";
  return outcome == Outcome::N ? "the player to move wins" : "the player to move loses";
}

std::string_view proof_by(Reason reason) {
  switch (reason) {
    case Reason::none:
      break;
    case Reason::game_over:
      return "the other player has named 1, and so has lost";
    case Reason::reference:
      return "plain minimax";
    case Reason::sweep:
      return "a sweep of the positions that can follow";
    case Reason::hutchings:
      return "Hutchings' theorem, that every ender but {2,3} is N";
    case Reason::sieve:
      return "the sieve of the even positions that can follow";
    case Reason::prime:
      return "Hutchings' theorem, by which a prime from 5 up is P";
    case Reason::short_position:
      return "the position is short, and each move that could win is refuted";
    case Reason::period:
      return "the odd moves repeat with no winner among them, and each even move is refuted";
    case Reason::pairing:
      return "Blok's pairing of the moves in {8,12}";
    case Reason::search:
      return "a move was found that reaches a proved P-position";
  }
  return "";
}

std::string_view cause_of(Limit limit) {
  switch (limit) {
    case Limit::none:
      break;
    case Limit::moves:
      return "the limit on moves (raise --max-move)";
    case Limit::time:
      return "the time limit (raise --time-limit)";
    case Limit::memory:
      return "the memory limit (raise --memory)";
    case Limit::size:
      return "size: too large for any search";
    case Limit::no_known_method:
      return "the lack of a known method";
    case Limit::pending:
      return "work that is still pending";
  }
  return "";
}

std::string moves_in_words(const Verdict& verdict) {
  const std::vector<Number>& moves = verdict.winning_moves;
  if (moves.empty()) return "No winning move is named: the list is incomplete.";
  const std::string_view rest = verdict.moves_complete ? "; no other move wins." : "; others may win too.";
  return fmt::format("Winning move{}: {}{}", moves.size() == 1 ? "" : "s", fmt::join(moves, ", "), rest);
}

void write_first_rows(const TableFileReader& file, const TableInfo& table, std::ostream& out) {
  const bool is_counts = !find_column(table.schema, "outcome");
  const std::size_t most = is_counts ? 50 : 5;
  const std::vector<std::size_t> columns = page_columns(table.schema);
  std::vector<std::vector<std::string>> lines(1);
  for (const std::size_t column : columns) lines.front().push_back(table.schema[column].name);
  const Batch batch = file.read(table, 0, static_cast<std::int64_t>(most) + 1);
  for (std::size_t row = 0; row < std::min(most, batch.rows); ++row) {
    lines.emplace_back();
    for (const std::size_t column : columns)
      lines.back().push_back(RowView{table.schema, batch, row}.text(column));
  }
  if (batch.rows == 0) return;
  write_aligned(lines, "    ", out);
  if (batch.rows > most)
    out << "    and " << format_count(table.rows - std::ssize(lines) + 1, "more row") << '\n';
}

void write_expectation(const Expectation& expectation, std::ostream& out) {
  out << fmt::format("  Expected {}: holds in {}, fails in {}, undecided in {}.\n", expectation.text,
                     format_count(expectation.holds, "row"), format_count(expectation.fails),
                     format_count(expectation.undecided));
  for (const std::string& row : expectation.counterexamples) out << "    Counterexample: " << row << '\n';
}

bool write_tally(const TableSummary& table, std::ostream& out) {
  out << fmt::format("{}: {}, of which {} P, {} N and {} unknown.\n", table.name,
                     format_count(table.p_positions + table.n_positions + table.unknown, "position"),
                     format_count(table.p_positions), format_count(table.n_positions),
                     format_count(table.unknown));
  for (const auto& [limit, rows] : table.limited)
    out << fmt::format("  {} cut short by {}.\n", format_count(rows), cause_of(limit));
  if (table.expectation) write_expectation(*table.expectation, out);
  const Expectation expectation = table.expectation.value_or(Expectation());
  return expectation.fails == 0 && !(table.strict && (!table.limited.empty() || expectation.undecided > 0));
}

}  // namespace

std::string explain(const Position& position, const Verdict& verdict) {
  std::string text = fmt::format("{} is {}: {}.\n", position.to_string(), to_string(verdict.outcome),
                                 who_wins(verdict.outcome));
  if (verdict.outcome == Outcome::N && !position.is_over()) text += moves_in_words(verdict) + "\n";
  if (verdict.nim_value) text += fmt::format("Nim value: {}.\n", *verdict.nim_value);
  if (verdict.reason != Reason::none) text += fmt::format("Proof: {}.\n", proof_by(verdict.reason));
  if (verdict.period) {
    text += fmt::format("The odd moves have period {}, from {} on.\n", *verdict.period,
                        verdict.period_start.value_or(1));
  }
  if (verdict.limit == Limit::none) return text;
  text += fmt::format("Cut short by {}.\n", cause_of(verdict.limit));
  if (verdict.searched_to) text += fmt::format("Moves were tried up to {}.\n", *verdict.searched_to);
  if (const std::span<const Number> open = verdict.open_moves; !open.empty()) {
    constexpr std::size_t kShown = 12;
    text += fmt::format("The least move without an answer is {}. Still open: {}{}.\n", open.front(),
                        fmt::join(open.first(std::min(open.size(), kShown)), ", "),
                        open.size() > kShown ? " and more" : "");
  }
  return text;
}

std::string explain_briefly(const Position& position, const Verdict& verdict) {
  std::string text = fmt::format("{} is {}: {}.", position.to_string(), to_string(verdict.outcome),
                                 who_wins(verdict.outcome));
  if (verdict.outcome == Outcome::N && !position.is_over()) text += " " + moves_in_words(verdict);
  if (verdict.nim_value) text += fmt::format(" Nim value: {}.", *verdict.nim_value);
  if (verdict.limit != Limit::none) text += fmt::format(" Cut short by {}.", cause_of(verdict.limit));
  return text + "\n";
}

std::string explain_conditional(const ConditionalOutcome& conditional, const FactBase& facts) {
  if (conditional.outcome == Outcome::unknown) return "  Nothing follows from the claims.\n";
  std::string text =
      fmt::format("  It would be {}, if these claims are true:\n", to_string(conditional.outcome));
  for (const Position& position : conditional.assumes) {
    const SourcedFact& claim = *facts.claim_on(position);
    text += fmt::format("    {} is {}, by {}\n", position.to_string(), to_string(claim.fact.outcome),
                        facts.describe(claim.sources));
  }
  return text;
}

std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings) {
  const RowLayout layout(
      {.infinite = !row.position.is_finite(), .nim = settings.search.nim, .assume = settings.assume});
  Batch batch(layout.schema());
  layout.append(batch, row, verdict);
  return json_row({layout.schema(), batch, 0}, choose_columns(layout.schema(), std::nullopt));
}

bool write_summary(const JobSummary& summary, std::ostream& out) {
  const TableFileReader file(summary.output, kResultFormat);
  bool all_met = true;
  for (const TableSummary& table : summary.tables) {
    all_met &= write_tally(table, out);
    const TableInfo* counts = file.find(table.name + "_counts");
    const bool has_counts = counts != nullptr && !find_column(counts->schema, "outcome");
    write_first_rows(file, has_counts ? *counts : file.table(table.name), out);
    out << '\n';
  }
  out << fmt::format("The tables are in {}. To print one:\n  sylver export {} --table {}\n",
                     summary.output.string(), shell_word(summary.output.string()),
                     file.table_names().front());
  return all_met;
}

bool write_shard_summary(const JobSummary& summary, std::ostream& out) {
  bool all_met = true;
  for (const TableSummary& table : summary.tables) {
    if (table.p_positions + table.n_positions + table.unknown > 0) all_met &= write_tally(table, out);
  }
  out << "This shard is in " << summary.output.string()
      << ". Once all are finished, sylver merge joins them.\n";
  return all_met;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_name_character(c) || std::string_view("/.-+=:,").find(c) != std::string_view::npos;
  };
  return !word.empty() && std::all_of(word.begin(), word.end(), is_plain)
             ? word
             : "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace sylver
