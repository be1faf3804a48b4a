#include "search/search.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "engine/cost/sieve_cost.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/finite.hpp"
#include "search/group_clock.hpp"
#include "search/sweeps.hpp"
#include "sylver/error.hpp"

namespace sylver {

namespace {

double seconds_since(Budget::Clock::time_point start) {
  return std::chrono::duration<double>(Budget::Clock::now() - start).count();
}

}  // namespace

/// One call of answer().
class Search::Run {
 public:
  Run(Search& search, Workload& work, const Surroundings& surroundings)
      : surroundings_(surroundings),
        options_(search.options_),
        context_(search.context_),
        engines_(search.engines_),
        work_(work),
        planner_(work.positions, options_,
                 [this](std::uint32_t row) { return work_.fact(row).outcome == Outcome::unknown; }),
        infinite_(search.facts_, engines_, options_, context_.memory,
                  {[this] { pause(); }, surroundings.team}),
        clock_(context_, options_.time_limit, surroundings.name) {}

  void run() {
    Rows pending = work_.pending_among(work_.rows);
    try {
      plan(std::move(pending));
      search_all();
      planner_.add_for_nim_values(work_.pending_among(std::move(for_nim_values_)));
      search_all();
      complete_short_lists();
    } catch (const Stopped&) {
      engines_.save_sieve();
      clock_.save();
      throw;
    }
    if (!work_.pending_among(work_.rows).empty()) engines_.save_sieve();
    work_.give_up();
    clock_.discard_saved();
  }

 private:
  void plan(Rows rows) {
    if (rows.empty()) return;
    std::erase_if(rows, [&](std::uint32_t row) {
      if (work_.has_wanted_moves(row)) for_nim_values_.push_back(row);
      return work_.has_wanted_moves(row);
    });
    const bool sweeps = options_.engine == Engine::automatic || options_.engine == Engine::sweep;
    for (std::vector<Position>& roots : context_.checkpoints != nullptr && sweeps
                                            ? saved_sweeps(*context_.checkpoints)
                                            : std::vector<std::vector<Position>>())
      resume_sweep(std::move(roots), rows);
    planner_.add(rows);
  }

  // A saved sweep is worth going on with if its largest root is still asked for. It then takes all its rows.
  void resume_sweep(std::vector<Position> roots, Rows& rows) {
    std::ranges::sort(roots);
    WorkGroup group{Method::sweep};
    Rows others;
    for (const std::uint32_t row : rows)
      (std::ranges::binary_search(roots, work_.positions[row]) ? group.rows : others).push_back(row);
    std::ranges::stable_sort(group.rows, {}, [&](std::uint32_t row) { return work_.positions[row].genus(); });
    if (group.rows.empty() ||
        work_.positions[group.rows.back()].genus() != std::ranges::max(roots, {}, &Position::genus).genus())
      return;
    rows = std::move(others);
    group.size = estimate_size({roots});
    group.cost = group.size.sweep;
    group.roots = std::move(roots);
    planner_.add_group(std::move(group));
  }

  // Small groups run side by side, with no checkpoints, and large ones use all threads in turn.
  bool is_small(const WorkGroup& group) const {
    const double memory_share = static_cast<double>(context_.memory.limit()) / worker_count() / 16;
    const bool wants_one_move =
        group.rows.size() == 1 && moves_wanted(work_.positions[group.rows.front()], options_) != Moves::all;
    return (group.method == Method::sweep || group.method == Method::nim) && group.roots.empty() &&
           group.cost.core_seconds <=
               (wants_one_move ? effort::kSmallSeconds : effort::kLargestSideBySideSeconds) &&
           group.cost.memory_bytes <= memory_share;
  }

  void search_all() {
    std::vector<WorkGroup> small;
    while (true) {
      std::optional<WorkGroup> group = planner_.next(context_.stop);
      const bool joins = group && is_small(*group);
      if (joins) small.push_back(std::move(*group));
      if (joins && small.size() < effort::kMostSideBySide) continue;
      if (!group && small.empty()) return;
      if (surroundings_.for_all != nullptr) surroundings_.for_all->check();
      search_side_by_side(std::exchange(small, {}));
      if (group && !joins) search_alone(std::move(*group));
      pause();
    }
  }

  void pause() {
    surroundings_.pauses();
    work_.facts.between_rounds();
  }

  void search_side_by_side(const std::vector<WorkGroup>& groups) {
    const SearchContext unsaved{.memory = context_.memory, .stop = context_.stop, .counts = context_.counts};
    std::vector<std::optional<Limit>> limits(groups.size());
    std::vector<double> seconds(groups.size());
    const auto end_all = [&] {
      for (std::size_t index = 0; index < groups.size(); ++index) {
        if (limits[index]) end(groups[index], *limits[index], seconds[index]);
      }
    };
    try {
      parallel_for(groups.size(), [&](std::size_t index) {
        const auto start = Budget::Clock::now();
        const Budget budget(unsaved, options_.time_limit);
        const WorkGroup& group = groups[index];
        limits[index] = limit_of([&] {
          group.method == Method::nim ? search_nim_values(work_, group, budget)
                                      : search_by_sweep(work_, group, budget);
        });
        seconds[index] = seconds_since(start);
      });
    } catch (const Stopped&) {
      end_all();
      throw;
    }
    end_all();
  }

  void search_alone(WorkGroup group) {
    const std::string name = name_of(group);
    for (const std::uint32_t row : group.method == Method::nim ? Rows() : work_.pending_among(group.rows)) {
      work_.consult_facts(row);
      work_.settle(row, 0);
    }
    const std::size_t planned_rows = group.rows.size();
    group.rows = work_.pending_among(std::move(group.rows));
    if (group.rows.empty()) return;
    surroundings_.starts(group);
    const auto start = Budget::Clock::now();
    const Limit limit = clock_.time(name, [&](const Budget& budget) {
      // Rows and facts are saved during a long sieve too. Nothing else is at work on them meanwhile.
      const auto keep_up = [&] {
        pause();
        return false;
      };
      search(group, planned_rows == 1, group.method == Method::sieve ? budget.watched(keep_up) : budget);
    });
    end(group, limit, seconds_since(start));
  }

  // The groups of one name share a time limit.
  std::string name_of(const WorkGroup& group) const {
    if (group.method == Method::too_large) return "too large";
    const Position& last = work_.positions[group.rows.back()];
    if (group.method != Method::infinite)
      return fmt::format("{} {} {}", static_cast<int>(group.method), last.to_string(),
                         group.retry ? group.retry->ceiling() : 0);
    return "infinite " + (group.is_apart ? last.to_string() : "");
  }

  void search(const WorkGroup& group, bool is_lone_row, const Budget& budget) {
    const bool is_finite_search = group.method == Method::sweep ||
                                  (group.method == Method::sieve && options_.engine == Engine::automatic);
    if (is_finite_search && is_lone_row && group.roots.empty() &&
        !needs_whole(group.rows.front(), group.cost, budget))
      return;
    switch (group.method) {
      case Method::sweep:
        return engines_.with_room([&] { search_by_sweep(work_, group, budget, [&] { settle(group); }); });
      case Method::nim:
        return engines_.with_room([&] { search_nim_values(work_, group, budget); });
      case Method::sieve:
        return search_by_sieve(work_, group, engines_, budget);
      case Method::reference:
        return search_by_reference(work_, group, context_);
      case Method::infinite:
        return search_infinite(group, budget);
      default:
        limit_of([&] {
          for (const std::uint32_t row : group.rows) {
            needs_whole(row, {kHopelessSeconds}, budget);
            work_.settle(row, effort::kTooLargeSeconds);
          }
        });
        throw LimitReached(Limit::size);
    }
  }

  bool fits_limits(const Cost& cost) const {
    const double seconds = effort::kCaution * cost.core_seconds / worker_count();
    return effort::kCaution * cost.memory_bytes < static_cast<double>(context_.memory.limit()) &&
           (!options_.time_limit || seconds < std::chrono::duration<double>(*options_.time_limit).count());
  }

  // Tries the small moves of a finite row. Where all moves are wanted, the whole search is needed in any
  // case. But if that may not fit the limits, the outcome is first sought as if one move were enough.
  bool needs_whole(std::uint32_t row, const Cost& whole, const Budget& budget) {
    const bool wants_all = moves_wanted(work_.positions[row], options_) == Moves::all;
    const double seconds = whole.core_seconds;
    const double allowance = seconds >= kHopelessSeconds ? effort::kTooLargeSeconds
                             : wants_all && fits_limits(whole)
                                 ? effort::kInsuranceShare * (seconds - effort::kLeastInsuredSeconds)
                                 : effort::kSmallMovesShare * seconds;
    if (allowance > 0 && !(wants_all && work_.fact(row).outcome == Outcome::N)) {
      const Limit limit = limit_of([&] { try_small_moves(work_, row, allowance, engines_, budget); });
      if (limit == Limit::time) throw LimitReached(limit);
    }
    return !work_.has_wanted_moves(row);
  }

  void search_infinite(const WorkGroup& group, const Budget& budget) {
    Rows rows;
    std::vector<InfiniteSearch::Root> roots;
    for (const std::uint32_t row : group.rows) {
      const Moves wanted = moves_wanted(work_.positions[row], options_);
      const bool wants_list = wanted == Moves::all || wanted == Moves::least;
      if (group.goal == Goal::outcomes && wants_list && work_.fact(row).outcome != Outcome::unknown) continue;
      rows.push_back(row);
      roots.push_back({work_.positions[row],
                       group.goal == Goal::outcomes && wants_list ? Moves::none : wanted,
                       wanted == Moves::all});
      work_.limits[row] = Limit::none;
    }
    const auto take = [&](std::size_t index, Limit limit) {
      work_.limits[rows[index]] = limit;
      work_.consult_facts(rows[index]);
      work_.settle(rows[index], 0);
    };
    // A lone row would start on its sieve early. If that may not fit the limits, the outcome comes first.
    if (InfiniteSearch::Root* lone = roots.size() == 1 ? &roots.front() : nullptr;
        lone != nullptr && lone->wants_all_later && lone->position.gcd() == 2)
      lone->wants_all_later = fits_limits(estimate_sieve(lone->position.reduced()));
    const Limit limit = limit_of([&] { infinite_.run(roots, HUGE_VAL, budget, take); });
    for (std::size_t index = 0; index < rows.size() && limit != Limit::none; ++index) {
      if (!work_.is_pending(rows[index]) || work_.limits[rows[index]] != Limit::none) continue;
      const Limit of_sieve = infinite_.sieve_limit(roots[index].position);
      take(index, of_sieve == Limit::memory ? of_sieve : limit);
    }
    if (group.goal != Goal::outcomes) return;
    // Their lists come after every outcome of the table.
    WorkGroup lists = group;
    std::erase_if(lists.rows, [&](std::uint32_t row) {
      return !work_.is_pending(row) || work_.fact(row).outcome == Outcome::unknown;
    });
    planner_.add_group(std::move(lists));
  }

  // One winning move is enough where the gcd is above 2. But a short position has few moves that can win, and
  // they are often all decided in no time.
  void complete_short_lists() {
    Rows rows;
    std::vector<InfiniteSearch::Root> roots;
    for (const std::uint32_t row : !options_.moves && work_.has_few_rows() ? work_.rows : Rows()) {
      const Position& position = work_.positions[row];
      const Fact& fact = work_.fact(row);
      if (position.gcd() < 3 || fact.winning_moves.empty() || fact.is_complete() ||
          bound_on_winning_moves(position, options_.theorems).value_or(kLargestNumber) >
              effort::kLastMoveOfCheapList)
        continue;
      rows.push_back(row);
      roots.push_back({position, Moves::all});
    }
    const auto take = [&](std::size_t index, Limit) { work_.consult_facts(rows[index]); };
    const Budget budget(context_, options_.time_limit);
    if (!roots.empty()) limit_of([&] { infinite_.run(roots, effort::kWholeListForFree, budget, take); });
  }

  void settle(const WorkGroup& group) {
    for (const std::uint32_t row : group.rows)
      work_.settle(row, group.cost.core_seconds / static_cast<double>(group.rows.size()));
  }

  // If a sweep or a table of nim values fails, the cheaper of its rows are tried again by themselves, so that
  // a hard row costs no easy one.
  void end(const WorkGroup& group, Limit limit, double seconds) {
    if (group.method != Method::infinite) settle(group);
    Rows failed;
    for (const std::uint32_t row : work_.pending_among(group.rows)) {
      if (group.method != Method::nim && work_.has_wanted_moves(row)) {
        for_nim_values_.push_back(row);
      } else if (limit != Limit::none) {
        work_.limits[row] = limit;
        failed.push_back(row);
      }
    }
    const bool is_shared =
        group.rows.size() > 1 && (group.method == Method::sweep || group.method == Method::nim);
    if (!is_shared || failed.empty() ||
        (limit == Limit::time && group.cost.core_seconds < effort::kSmallSeconds))
      return;
    const double whole = group.cost.core_seconds;
    Retry retry{whole / 4};
    if (limit == Limit::time) {
      // A limit must not cost more than none. So the parts get what the whole would still need if its
      // estimate were twice too high, or else a quarter of the limit, less the time for reading the rows.
      const double allowed = std::chrono::duration<double>(options_.time_limit.value()).count();
      retry = {std::min(whole / 4, allowed),
               std::max(whole / 2 - seconds * worker_count(), 1.25 * allowed - seconds)};
    }
    if (limit == Limit::memory)
      retry.seconds_for_each *=
          std::min(1.0, 4 * static_cast<double>(context_.memory.limit()) / group.cost.memory_bytes);
    planner_.add_again(group, std::move(failed), retry);
  }

  const Surroundings& surroundings_;
  const SearchOptions& options_;
  const SearchContext& context_;
  Engines& engines_;
  Workload& work_;
  Planner planner_;
  InfiniteSearch infinite_;
  GroupClock clock_;
  /// Rows that have their moves.
  Rows for_nim_values_;
};

Search::Search(FactBase& facts, const SearchOptions& options, const SearchContext& context)
    : given_facts_(facts),
      facts_(is_cross_check(options) ? own_facts_.emplace(facts.blank()) : facts),
      options_(options),
      context_(context),
      engines_(facts_, options, context) {
  context.memory.count_as_held(facts.bytes());
}

void Search::answer(Workload& work, const Surroundings& surroundings) {
  if (context_.stop.stop_requested()) throw Stopped();
  work.close_what_is_known();
  Run(*this, work, surroundings).run();
  if (!own_facts_ || given_facts_.size() == 0) return;
  for (const std::uint32_t row : work.rows) consult(work.positions[row], given_facts_, true, work.known(row));
}

std::vector<Verdict> Search::solve(std::span<const Position> positions) {
  Workload work(positions, all_rows(positions.size()), facts_, options_);
  answer(work);
  std::vector<Verdict> verdicts;
  for (const std::uint32_t row : work.rows) verdicts.push_back(work.verdict(row));
  return verdicts;
}

std::vector<Verdict> Search::solve_parts(std::span<const Position> positions) {
  Workload work(positions, all_rows(positions.size()), facts_, options_);
  const Budget for_all(context_, options_.time_limit);
  limit_of([&] { answer(work, {.for_all = &for_all}); });
  std::vector<Verdict> verdicts;
  for (const std::uint32_t row : work.rows) {
    Verdict& verdict = verdicts.emplace_back(work.verdict(row));
    if (verdict.limit == Limit::pending) verdict.limit = Limit::time;
  }
  return verdicts;
}

std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context) {
  FactBase facts;
  return Search(facts, options, context).solve(positions);
}

}  // namespace sylver
