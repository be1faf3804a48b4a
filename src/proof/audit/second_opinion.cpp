#include "proof/audit/second_opinion.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/machine/parallel.hpp"
#include "base/text/strings.hpp"
#include "engine/cost/sieve_cost.hpp"
#include "engine/cost/sweep_cost.hpp"
#include "engine/sieve/sieve.hpp"
#include "proof/checker.hpp"
#include "search/search.hpp"

namespace sylver {
namespace {

// None if no other engine has a chance within the time limit.
std::optional<Engine> other_engine(const StoredRow& row, const SearchOptions& options) {
  if (!fits_bitset(row.position)) return std::nullopt;
  const double allowance =
      options.time_limit ? 2 * std::chrono::duration<double>(*options.time_limit).count() : kHopelessSeconds;
  const RegionSize region = estimate_size({{row.position}});
  if (row.verdict.reason == Reason::sieve || row.verdict.reason == Reason::reference)
    return region.sweep.core_seconds <= allowance ? std::optional(Engine::sweep) : std::nullopt;
  const double by_minimax = region.at(rate::kMinimax).core_seconds;
  // Only minimax has nim values of its own.
  if (by_minimax <= (row.verdict.nim_value > 0 ? allowance : allowance / 30)) return Engine::reference;
  const double by_sieve = is_too_wide_for_sieve(row.position)
                              ? HUGE_VAL
                              : estimate_sieve(even_part_of(row.position)).core_seconds;
  if (std::min(by_minimax, by_sieve) > allowance) return std::nullopt;
  return by_sieve < by_minimax ? Engine::sieve : Engine::reference;
}

void leave_unchecked(StoredRow& row, std::string_view statement, std::string_view cause) {
  row.unchecked.push_back(fmt::format("{} ({})", statement, cause));
}

std::string_view statement_about_list(const StoredRow& row) {
  return row.has_least_move ? "that no smaller move wins" : "that no other move wins";
}

bool states_whole_list(const StoredRow& row) {
  return row.verdict.outcome == Outcome::N && (row.verdict.moves_complete || row.has_least_move);
}

// `other` has at least the moves that the row lists.
Fault contradiction(const StoredRow& row, const Verdict& other) {
  const Verdict& stored = row.verdict;
  const std::vector<Number>& moves = stored.winning_moves;
  const bool agrees = stored.outcome == other.outcome && std::ranges::includes(other.winning_moves, moves) &&
                      (!stored.moves_complete || moves == other.winning_moves) &&
                      (!row.has_least_move || moves.front() == other.winning_moves.front());
  if (agrees) return std::nullopt;
  return fmt::format("it is {} [{}], but {} [{}] {}", to_string(stored.outcome), fmt::join(moves, ","),
                     to_string(other.outcome), fmt::join(other.winning_moves, ","),
                     row.position.is_finite() ? fmt::format("by the {} engine", to_string(other.reason))
                                              : "by a new search");
}

void leave_finite_unchecked(StoredRow& row) {
  const Verdict& verdict = row.verdict;
  constexpr const char* kCause = "no other engine can solve it within --time-limit and --memory";
  // The hypotheses of a theorem are checked with the row itself.
  if (verdict.reason != Reason::hutchings) leave_unchecked(row, "its outcome", kCause);
  if (!verdict.winning_moves.empty()) leave_unchecked(row, "its winning moves", kCause);
  if (verdict.nim_value > 0) leave_unchecked(row, "its nim value", kCause);
}

void judge_nim_value(StoredRow& row, const Verdict& other) {
  if (row.fault || row.verdict.nim_value.value_or(0) == 0) return;
  if (!other.nim_value) return leave_unchecked(row, "its nim value", "it is too large for a second method");
  if (other.nim_value != row.verdict.nim_value)
    row.fault = fmt::format("its nim value is {}, not {}", *other.nim_value, row.verdict.nim_value.value());
}

std::int64_t solve_finite_again(std::span<StoredRow* const> rows, SearchOptions options,
                                const SearchContext& context) {
  std::vector<Position> positions;
  for (const StoredRow* row : rows) positions.push_back(row->position);
  // The sweep and the sieve share one table of nim values, which is a second method only beside minimax.
  const auto has_second_nim_method = [&](const StoredRow* row) {
    return row->verdict.nim_value > 0 &&
           (options.engine == Engine::reference || row->verdict.reason == Reason::reference);
  };
  options.nim = std::ranges::any_of(rows, has_second_nim_method);
  std::vector<Verdict> verdicts = solve_afresh(positions, options, context);
  std::int64_t solved = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    StoredRow& row = *rows[index];
    if (!verdicts[index].moves_complete) {
      leave_finite_unchecked(row);
      continue;
    }
    if (!has_second_nim_method(&row)) verdicts[index].nim_value.reset();
    row.fault = contradiction(row, verdicts[index]);
    judge_nim_value(row, verdicts[index]);
    ++solved;
  }
  return solved;
}

class InfiniteRowCheck {
 public:
  InfiniteRowCheck(StoredRow& row, const SearchOptions& options, const SearchContext& context)
      : row_(row), verdict_(row.verdict), options_(options), context_(context) {}

  /// Returns whether the outcome was found.
  bool run() {
    if (verdict_.nim_value > 0)
      leave_unchecked(row_, "its nim value", "no method finds that of an infinite position");
    const bool has_all = (states_whole_list(row_) || verdict_.period) && check_list_and_period();
    if (row_.fault || (has_all && (states_whole_list(row_) || verdict_.winning_moves.empty()))) return true;
    if (verdict_.winning_moves.empty()) return check(row_.position, verdict_.outcome, "its outcome");
    // A winning move that is proved also proves the outcome.
    bool has_any = false;
    for (const Number move : verdict_.winning_moves)
      has_any |=
          !row_.fault && check(row_.position.play(move), Outcome::P, fmt::format("that {} wins", move));
    return has_any;
  }

 private:
  static std::string cause_in(const Check& check) {
    const std::string text = replace_all(check.message, "sylver-check: ", "");
    return std::string(trimmed(replace_all(text, "the proof was not checked: ", "")));
  }

  // Returns whether the checker came to an end.
  bool take(const Check& check, const Position& position, Outcome stated) {
    if (check.status == Check::Status::not_checked) return false;
    if (check.status != Check::Status::valid) {
      row_.fault = "by the checker, " + cause_in(check);
    } else if (check.outcome != stated) {
      row_.fault = fmt::format("it has {} as {}, but a checked proof shows {}", position.to_string(),
                               to_string(stated), to_string(check.outcome));
    }
    return true;
  }

  bool check(const Position& position, Outcome stated, const std::string& statement) {
    const Check result = prove_and_check(position, options_, context_);
    if (take(result, position, stated)) return true;
    leave_unchecked(row_, statement, cause_in(result));
    return false;
  }

  // The prover must be told which moves win, so the list is first held against a new search.
  bool check_list_and_period() {
    MoveStatement statement{.period = verdict_.period, .period_start = verdict_.period_start};
    if (states_whole_list(row_)) {
      SearchOptions options = options_;
      options.moves = row_.has_least_move ? Moves::least : Moves::all;
      const Verdict found = solve_afresh({&row_.position, 1}, options, context_).front();
      if (found.limit != Limit::none)
        return leave_list_and_period(fmt::format("a new search met the limit '{}'", to_string(found.limit)));
      row_.fault = contradiction(row_, found);
      if (row_.fault) return true;
      statement.winning_moves = verdict_.winning_moves;
      if (row_.has_least_move) statement.last_move = verdict_.winning_moves.front();
    }
    const Check result = prove_and_check(row_.position, options_, context_, statement);
    return take(result, row_.position, verdict_.outcome) || leave_list_and_period(cause_in(result));
  }

  bool leave_list_and_period(const std::string& cause) {
    if (states_whole_list(row_)) leave_unchecked(row_, statement_about_list(row_), cause);
    if (verdict_.period) leave_unchecked(row_, "its period", cause);
    return false;
  }

  StoredRow& row_;
  const Verdict& verdict_;
  const SearchOptions& options_;
  const SearchContext& context_;
};

}  // namespace

std::int64_t solve_again(std::span<StoredRow> rows, SearchOptions options, const Budget& budget) {
  const SearchContext& context = budget.context();
  const auto has_time = [&] { return limit_of([&] { budget.check(); }) == Limit::none; };
  std::vector<std::optional<Engine>> engines(rows.size());
  parallel_for(rows.size(), [&](std::size_t index) {
    if (rows[index].position.is_finite() && has_time()) engines[index] = other_engine(rows[index], options);
  });
  std::map<Engine, std::vector<StoredRow*>> by_engine;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (engines[index]) {
      by_engine[*engines[index]].push_back(&rows[index]);
    } else if (rows[index].position.is_finite()) {
      leave_finite_unchecked(rows[index]);
    }
  }
  std::int64_t solved = 0;
  SearchOptions finite = options;
  finite.moves = Moves::all;
  finite.theorems = false;
  for (const auto& [engine, some] : by_engine) {
    finite.engine = engine;
    // Minimax shares nothing between rows, so it may as well look at the clock after a few.
    const std::size_t step = engine == Engine::reference ? 16 * worker_count() : some.size();
    for (std::size_t first = 0; first < some.size(); first += step) {
      const std::span<StoredRow* const> part =
          std::span(some).subspan(first, std::min(step, some.size() - first));
      if (has_time()) {
        solved += solve_finite_again(part, finite, context);
      } else {
        for (StoredRow* row : part) leave_finite_unchecked(*row);
      }
    }
  }
  for (StoredRow& row : rows) {
    if (row.position.is_finite()) continue;
    if (has_time()) {
      solved += InfiniteRowCheck(row, options, context).run() ? 1 : 0;
    } else {
      leave_unchecked(row, "its outcome", "the time is up");
    }
  }
  return solved;
}

}  // namespace sylver
