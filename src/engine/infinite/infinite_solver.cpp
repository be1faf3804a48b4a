#include "engine/infinite/infinite_solver.hpp"

#include <cmath>
#include <utility>

#include "engine/infinite/inquiry.hpp"
#include "engine/infinite/oracle.hpp"
#include "engine/sweep/region_size.hpp"
#include "engine/theorems.hpp"
#include "engine/verdicts.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

double effort_at(Stage stage) { return std::ldexp(8192.0, stage); }

constexpr Stage kLastStage = 30;

class InfiniteSolver {
 public:
  /// `answered` hears of each root as soon as it is.
  InfiniteSolver(const SearchOptions& options, const Budget& budget,
                 std::function<void(const Inquiry&)> answered)
      : options_(options), budget_(budget), answered_(std::move(answered)), oracle_(options, budget) {}

  void run(std::vector<Inquiry>& roots) {
    try {
      run_stages(roots);
    } catch (const Stopped&) {
      oracle_.save();
      throw;
    }
  }

 private:
  void run_stages(std::vector<Inquiry>& roots) {
    for (Stage stage = 0; stage <= kLastStage; ++stage) {
      std::vector<Inquiry*> whole;
      std::vector<Inquiry*> by_moves;
      for (Inquiry& root : roots) {
        if (root.is_answered() || root.dead_end() != Limit::none) continue;
        (is_sieved_whole(root, stage) ? whole : by_moves).push_back(&root);
      }
      sieve_whole(whole, stage);
      for (Inquiry* root : by_moves) {
        try_moves(*root, stage);
        if (root->is_answered()) answered_(*root);
      }
    }
  }

  // Where all moves are wanted the whole sieve is due in any case, and cheap moves only insure against a
  // limit.
  double sieve_effort(const Inquiry& root, Stage stage) const {
    return effort_at(stage) * (root.wanted() == Moves::all ? 64 : 2);
  }

  // Sweeps, unlike even parts, are of no use to later stages or other rows. So where there are even parts to
  // sieve, long sweeps get little.
  double sweep_effort(const Position& position, Stage stage) const {
    constexpr double kShortSweep = 1e7;
    const double effort = effort_at(stage);
    if (position.gcd() % 2 == 1) return effort / 4;
    return std::min(effort / (uses_sieve(position, options_.engine) ? 32 : 4),
                    std::max(kShortSweep, effort / 256));
  }

  bool is_sieved_whole(const Inquiry& root, Stage stage) {
    return uses_sieve(root.position(), options_.engine) && root.sieve_blocked == Limit::none &&
           oracle_.cost(root.position()) <= sieve_effort(root, stage);
  }

  Row last_horizon() const { return (options_.max_move.value_or(kLargestNumber) + 1) / 2; }

  // Few even parts outlive their first rows, so later rows are cheap, and the horizon doubles with the
  // effort.
  Row horizon(const Position& position, double effort) {
    const int doublings = std::min(std::ilogb(effort / oracle_.cost(position)), 40);
    return std::min(Row{256} << doublings, last_horizon());
  }

  void sieve_whole(const std::vector<Inquiry*>& roots, Stage stage) {
    std::vector<EvenQuestion> questions;
    for (const Inquiry* root : roots)
      questions.push_back({root->position(), horizon(root->position(), sieve_effort(*root, stage)), true});
    oracle_.ask_sieve(questions, [&](std::size_t index, const EvenAnswer& answer, Limit limit) {
      roots[index]->sieve_blocked = limit;
      if (limit == Limit::none) roots[index]->take(answer, questions[index].horizon == last_horizon());
      if (roots[index]->is_answered()) answered_(*roots[index]);
    });
  }

  /// The moves of one inquiry that one stage takes on.
  struct Trial {
    std::map<Number, Outcome> outcomes;
    std::map<Number, Limit> blocked;
    std::vector<Number> finite, even, deeper;
    std::size_t waiting = 0;
  };

  void sort_move(const Inquiry& inquiry, Number move, Stage stage, Trial& trial) {
    const Position reached = inquiry.position().play(move);
    if (const Outcome known = verdict_without_search(reached, options_.theorems).outcome;
        known != Outcome::unknown) {
      trial.outcomes[move] = known;
      return;
    }
    budget_.check();
    const bool is_finite = reached.is_finite();
    if (!is_finite && !uses_sieve(reached, options_.engine)) return trial.deeper.push_back(move);
    const double cost = oracle_.cost(reached);
    if (cost <= (is_finite ? sweep_effort(inquiry.position(), stage) : effort_at(stage)))
      return (is_finite ? trial.finite : trial.even).push_back(move);
    if (!is_finite && inquiry.position().gcd() != 2) return trial.deeper.push_back(move);
    if (cost > kHopelessCost) trial.blocked[move] = Limit::size;
    ++trial.waiting;
  }

  void try_moves(Inquiry& inquiry, Stage stage) {
    Trial trial;
    for (const Inquiry::OpenMove& open : inquiry.open_moves()) {
      if (open.blocked == Limit::none) {
        sort_move(inquiry, open.move, stage, trial);
      } else {
        ++trial.waiting;
      }
    }
    // Costs rise with the move, so new moves are opened only while few are too costly.
    const std::size_t most_waiting = 16 + 4 * stage;
    for (auto left = static_cast<Number>(16 * std::exp2(stage / 2.0)); left > 0; --left) {
      if (trial.waiting + trial.deeper.size() >= most_waiting || !inquiry.open_next_move()) break;
      sort_move(inquiry, inquiry.open_moves().back().move, stage, trial);
    }

    const auto record = [&](Number move, Outcome outcome, Limit limit) {
      if (outcome != Outcome::unknown) trial.outcomes[move] = outcome;
      if (limit != Limit::none) trial.blocked[move] = limit;
    };
    const auto is_answered = [&] {
      inquiry.close_moves(std::exchange(trial.outcomes, {}));
      for (Inquiry::OpenMove& open : inquiry.open_moves()) {
        if (trial.blocked.contains(open.move)) open.blocked = trial.blocked[open.move];
      }
      return inquiry.is_answered();
    };
    if (is_answered()) return;
    try_finite_moves(inquiry.position(), trial.finite, record);
    if (is_answered()) return;
    try_even_moves(inquiry.position(), trial.even, stage, record);
    // The least open move gets the most effort, and all together get less than this stage.
    for (std::size_t rank = 1; rank <= trial.deeper.size() && !is_answered(); ++rank) {
      const Number move = trial.deeper[rank - 1];
      const Stage its_stage = stage - static_cast<Stage>(std::bit_width(rank * rank));
      const Inquiry& reached = deepen(inquiry.position().play(move), its_stage);
      // Another row may have taken it further than this one would.
      if (reached.stage <= its_stage) record(move, reached.outcome(), reached.dead_end());
    }
    is_answered();
  }

  using Record = std::function<void(Number move, Outcome outcome, Limit limit)>;

  void try_finite_moves(const Position& position, const std::vector<Number>& moves, const Record& record) {
    std::vector<Position> reached;
    for (const Number move : moves) reached.push_back(position.play(move));
    oracle_.ask_finite(reached, [&](std::size_t index, Outcome outcome, Limit limit) {
      record(moves[index], outcome, limit);
    });
  }

  void try_even_moves(const Position& position, const std::vector<Number>& moves, Stage stage,
                      const Record& record) {
    std::vector<EvenQuestion> questions;
    for (const Number move : moves)
      questions.push_back({position.play(move), horizon(position.play(move), effort_at(stage)), false});
    oracle_.ask_sieve(questions, [&](std::size_t index, const EvenAnswer& answer, Limit limit) {
      const bool is_final = answer.outcome == Outcome::unknown && questions[index].horizon == last_horizon();
      record(moves[index], answer.outcome, limit == Limit::none && is_final ? Limit::moves : limit);
    });
  }

  // The inquiry into a position's outcome, taken up to `stage` unless it ends sooner.
  const Inquiry& deepen(const Position& position, Stage stage) {
    Inquiry& inquiry = deeper_.try_emplace(position, position, Moves::none, options_).first->second;
    while (inquiry.stage < stage && !inquiry.is_answered() && inquiry.dead_end() == Limit::none) {
      try_moves(inquiry, ++inquiry.stage);
    }
    return inquiry;
  }

  const SearchOptions& options_;
  const Budget& budget_;
  std::function<void(const Inquiry&)> answered_;
  Oracle oracle_;
  std::map<Position, Inquiry> deeper_;
};

}  // namespace

void solve_infinite(const Workload& work, const Rows& rows) {
  std::vector<Inquiry> roots;
  for (const std::uint32_t row : rows)
    roots.emplace_back(work.positions[row], moves_wanted(work.positions[row], work.options), work.options);
  const Budget budget = work.budget();
  const auto answered = [&](const Inquiry& root) {
    const std::uint32_t row = rows[&root - roots.data()];
    work.verdicts[row] = root.verdict(Limit::none);
    work.finish_early(row);
  };
  const Limit limit = limit_of([&] { InfiniteSolver(work.options, budget, answered).run(roots); });
  for (std::size_t index = 0; index < rows.size(); ++index) {
    work.verdicts[rows[index]] = roots[index].verdict(limit == Limit::none ? Limit::size : limit);
  }
}

}  // namespace sylver
