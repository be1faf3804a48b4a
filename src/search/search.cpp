#include "search/search.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "machine/parallel.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/finite.hpp"
#include "search/group_clock.hpp"
#include "search/sweeps.hpp"
#include "sylver/error.hpp"

namespace sylver {

/// One call of answer().
class Search::Run {
 public:
  Run(Search& search, const Questions& questions)
      : questions_(questions),
        options_(search.options_),
        context_(search.context_),
        engines_(search.engines_),
        work_(questions, search.facts_, options_),
        planner_(questions.positions, options_,
                 [this](std::uint32_t row) { return work_.known[row].outcome == Outcome::unknown; }),
        infinite_(search.facts_, engines_, options_, context_.memory, {[this] { pause(); }, questions.team}),
        clock_(context_, options_.time_limit, questions.name) {}

  void run() {
    Rows open = work_.open_among(questions_.rows);
    if (open.empty()) return;
    try {
      plan(std::move(open));
      search_all();
      planner_.add_for_nim_values(work_.open_among(std::move(for_nim_values_)));
      search_all();
    } catch (const Stopped&) {
      engines_.save_sieve();
      clock_.save();
      throw;
    }
    if (!work_.open_among(questions_.rows).empty()) engines_.save_sieve();
    work_.give_up();
    clock_.discard_saved();
  }

 private:
  void plan(Rows rows) {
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
    constexpr double kLargestSeconds = 0.15;
    const double memory_share = static_cast<double>(context_.memory.limit()) / worker_count() / 16;
    const bool wants_one_move =
        group.rows.size() == 1 && moves_wanted(work_.positions[group.rows.front()], options_) != Moves::all;
    return (group.method == Method::sweep || group.method == Method::nim) && group.roots.empty() &&
           group.cost.core_seconds <= (wants_one_move ? effort::kSmallSeconds : kLargestSeconds) &&
           group.cost.memory_bytes <= memory_share;
  }

  void search_all() {
    constexpr std::size_t kMostSideBySide = 64;
    std::vector<WorkGroup> small;
    while (true) {
      std::optional<WorkGroup> group = planner_.next(context_.stop);
      const bool joins = group && is_small(*group);
      if (joins) small.push_back(std::move(*group));
      if (joins && small.size() < kMostSideBySide) continue;
      if (!group && small.empty()) return;
      search_side_by_side(std::exchange(small, {}));
      if (group && !joins) search_alone(std::move(*group));
      pause();
    }
  }

  void pause() {
    questions_.pauses();
    work_.facts.between_rounds();
  }

  void search_side_by_side(const std::vector<WorkGroup>& groups) {
    const SearchContext unsaved{context_.memory, context_.stop};
    std::vector<std::optional<Limit>> limits(groups.size());
    const auto end_all = [&] {
      for (std::size_t index = 0; index < groups.size(); ++index) {
        if (limits[index]) end(groups[index], *limits[index]);
      }
    };
    try {
      parallel_for(groups.size(), [&](std::size_t index) {
        const Budget budget(unsaved, options_.time_limit);
        const WorkGroup& group = groups[index];
        limits[index] = limit_of([&] {
          group.method == Method::nim ? search_nim_values(work_, group, budget)
                                      : search_by_sweep(work_, group, budget);
        });
      });
    } catch (const Stopped&) {
      end_all();
      throw;
    }
    end_all();
  }

  void search_alone(WorkGroup group) {
    const std::string name = name_of(group);
    for (const std::uint32_t row : group.method == Method::nim ? Rows() : work_.open_among(group.rows)) {
      work_.consult_facts(row);
      work_.settle(row, 0);
    }
    const std::size_t planned_rows = group.rows.size();
    group.rows = work_.open_among(std::move(group.rows));
    if (group.rows.empty()) return;
    if (questions_.starts) questions_.starts(group);
    const Limit limit = clock_.time(name, [&](const Budget& budget) {
      // Rows and facts are saved during a long sieve too. Nothing else is at work on them meanwhile.
      const auto keep_up = [&] {
        pause();
        return false;
      };
      search(group, planned_rows == 1, group.method == Method::sieve ? budget.watched(keep_up) : budget);
    });
    end(group, limit);
  }

  // The groups of one name share a time limit.
  std::string name_of(const WorkGroup& group) const {
    if (group.method == Method::too_large) return "too large";
    const Position& last = work_.positions[group.rows.back()];
    if (group.method != Method::infinite)
      return fmt::format("{} {} {}", static_cast<int>(group.method), last.to_string(),
                         group.ceiling_seconds ? *group.ceiling_seconds : 0);
    return "infinite " + (group.is_apart ? last.to_string() : "");
  }

  void search(const WorkGroup& group, bool is_lone_row, const Budget& budget) {
    const bool is_finite_search = group.method == Method::sweep ||
                                  (group.method == Method::sieve && options_.engine == Engine::automatic);
    if (is_finite_search && is_lone_row && group.roots.empty() &&
        !needs_whole(group.rows.front(), group.cost.core_seconds, budget))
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
            needs_whole(row, kHopelessSeconds, budget);
            work_.settle(row, effort::kTooLargeSeconds);
          }
        });
        throw LimitReached(Limit::size);
    }
  }

  // Tries the small moves of a finite row whose whole search would take `seconds`.
  bool needs_whole(std::uint32_t row, double seconds, const Budget& budget) {
    const bool wants_all = moves_wanted(work_.positions[row], options_) == Moves::all;
    const double allowance = seconds >= kHopelessSeconds ? effort::kTooLargeSeconds
                             : wants_all ? effort::kInsuranceShare * (seconds - effort::kLeastInsuredSeconds)
                                         : effort::kSmallMovesShare * seconds;
    if (allowance > 0 && !(wants_all && work_.known[row].outcome == Outcome::N)) {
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
      if (group.goal == Goal::outcomes && wants_list && work_.known[row].outcome != Outcome::unknown)
        continue;
      rows.push_back(row);
      roots.push_back({work_.positions[row],
                       group.goal == Goal::outcomes && wants_list ? Moves::none : wanted,
                       wanted == Moves::all, work_.known[row]});
      work_.limits[row] = Limit::none;
    }
    const auto take = [&](std::size_t index, Limit limit) {
      work_.limits[rows[index]] = limit;
      work_.consult_facts(rows[index]);
      work_.settle(rows[index], 0);
    };
    const Limit limit = limit_of([&] { infinite_.run(roots, budget, take); });
    for (std::size_t index = 0; index < rows.size() && limit != Limit::none; ++index) {
      if (!work_.is_open(rows[index]) || work_.limits[rows[index]] != Limit::none) continue;
      const Limit of_sieve = infinite_.sieve_limit(roots[index].position);
      take(index, of_sieve == Limit::memory ? of_sieve : limit);
    }
    if (group.goal != Goal::outcomes) return;
    // Their lists come after every outcome of the table.
    WorkGroup lists = group;
    std::erase_if(lists.rows, [&](std::uint32_t row) {
      return !work_.is_open(row) || work_.known[row].outcome == Outcome::unknown;
    });
    planner_.add_group(std::move(lists));
  }

  void settle(const WorkGroup& group) {
    for (const std::uint32_t row : group.rows)
      work_.settle(row, group.cost.core_seconds / static_cast<double>(group.rows.size()));
  }

  // If a sweep or a table of nim values fails, the cheaper of its rows are tried again by themselves, so that
  // a hard row costs no easy one.
  void end(const WorkGroup& group, Limit limit) {
    if (group.method != Method::infinite) settle(group);
    Rows failed;
    for (const std::uint32_t row : work_.open_among(group.rows)) {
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
    double ceiling = group.cost.core_seconds / 4;
    if (limit == Limit::time)
      ceiling = std::min(ceiling, std::chrono::duration<double>(options_.time_limit.value()).count());
    if (limit == Limit::memory)
      ceiling *= std::min(1.0, 4 * static_cast<double>(context_.memory.limit()) / group.cost.memory_bytes);
    planner_.add_again(group, std::move(failed), ceiling);
  }

  const Questions& questions_;
  const SearchOptions& options_;
  const SearchContext& context_;
  Engines& engines_;
  Workload work_;
  Planner planner_;
  InfiniteSearch infinite_;
  GroupClock clock_;
  /// Rows that have their moves.
  Rows for_nim_values_;
};

Search::Search(FactBase& facts, const SearchOptions& options, const SearchContext& context)
    : facts_(trusts_facts(options) ? facts : own_facts_.emplace()),
      options_(options),
      context_(context),
      engines_(facts_, options, context) {}

void Search::answer(const Questions& questions) {
  if (context_.stop.stop_requested()) throw Stopped();
  Run(*this, questions).run();
}

std::vector<Verdict> Search::solve(std::span<const Position> positions) {
  std::vector<Verdict> verdicts(positions.size());
  answer({positions, all_rows(positions.size()),
          [&](std::uint32_t row, Verdict verdict) { verdicts[row] = std::move(verdict); }});
  return verdicts;
}

}  // namespace sylver
