// The search of infinite positions.
//
// It goes in rounds of doubling effort. In each, a position takes the steps that the effort pays for:
// sweeping some of its odd moves, searching a move that leaves it infinite, or, with gcd 2, sieving it whole.
// Steps are ordered by their cost over their chance of settling the question, and the search stops as soon as
// that is settled.
//
// Take {16,26}. Its short even moves come first, by the cost of what is not sieved yet. Each is put to the
// same search, and most soon show a move to a P-position, which refutes them without a sieve of their own.
// {16,26,88} does not, and is sieved whole: it is P, so 88 wins. The long even moves, which are seldom P,
// were never paid for.
#pragma once

#include <cmath>
#include <map>

#include "search/coprime_moves.hpp"
#include "search/engines.hpp"
#include "search/team.hpp"

namespace sylver {

class InfiniteSearch {
 public:
  struct Root {
    Position position;
    Moves wanted;
    /// Whether all its moves will be wanted once it has its outcome, by a sieve that fits the limits.
    bool wants_all_later = false;
  };

  /// How it keeps in touch with the world.
  struct Contact {
    /// Called between rounds, and every second or so within a long step. It may save, and may add to the
    /// facts.
    std::function<void()> pause;
    Team* team;
  };

  InfiniteSearch(FactBase& facts, Engines& engines, const SearchOptions& options, MemoryAccount& memory,
                 Contact contact)
      : facts_(facts),
        engines_(engines),
        options_(options),
        reservation_(memory),
        contact_(std::move(contact)) {}

  /// Searches until each root has what is wanted, or can get no further. All that it finds becomes facts.
  /// `ended` hears of each such root, with the limit if it is not answered. Throws LimitReached, also before
  /// a round of more than `most_effort`.
  void run(std::span<const Root> roots, double most_effort, const Budget& budget,
           const std::function<void(std::size_t root, Limit limit)>& ended);

  /// The limit that stands in the way of sieving a position whole, if one does.
  Limit sieve_limit(const Position& position) const;

 private:
  /// What the search knows of an open move, beyond facts.
  struct Step {
    std::optional<double> seconds{};
    /// Why no more effort will decide it, if that is so.
    Limit blocked = Limit::none;
  };

  /// The search's notes on one infinite position: a root, or one that its moves lead to.
  struct Inquiry {
    Position position;
    /// What consult() last said. Only update() changes it.
    SourcedFact known{};
    std::map<Number, Step> steps{};
    /// The most effort that it has had.
    double effort = 0;
    // With gcd 2: the cost of its whole sieve, how many sieve rows have been asked for (its horizon), and the
    // limit that stops the sieve.
    std::optional<double> sieve_seconds{};
    Row horizon = 0;
    Limit sieve_limit = Limit::none;
    // With a larger gcd: its sweeps of all finite moves at once, and why they have ended early.
    std::optional<CoprimeBounds> coprime{};
    Limit coprime_limit = Limit::none;
  };

  /// One position's turn in a round.
  struct Turn {
    Inquiry& inquiry;
    Moves wanted;
    double effort;
    double finite_chance;
    const Budget& budget;
  };

  struct SieveTurn {
    Inquiry* inquiry;
    Moves wanted;
    EvenQuestion question;
  };
  /// Thrown when another process has answered the root. Its turn may be many moves deep by then, and all of
  /// that is needless.
  struct RootIsAnswered {};

  void run_rounds(std::span<const Root> roots, double most_effort, const Budget& budget,
                  const std::function<void(std::size_t, Limit)>& ended);
  /// Whether a step of this cost on a position is for this process to take.
  bool is_ours(const Position& position, double seconds);
  bool is_answered_by_facts(const Inquiry& inquiry, Moves wanted) const;
  /// Runs an engine, and returns the limit that it met. It returns nothing if it gave the step up, because
  /// facts from elsewhere made it needless. Throws at the time limit.
  std::optional<Limit> run_step(const Budget& budget, const std::function<bool()>& is_needless,
                                const std::function<void(const Budget&)>& step);
  void wait_for_team(const Budget& budget);

  Inquiry& inquiry_into(const Position& position);
  /// Adds to the facts what a step has `found`, and what follows. Returns whether the inquiry has what is
  /// wanted.
  bool update(Inquiry& inquiry, Moves wanted, SourcedFact found = {});
  /// The limit that keeps any further effort from helping; Limit::none while some step is left.
  Limit dead_end(Inquiry& inquiry, Moves wanted) const;
  /// The largest move that may be added to the open moves, and so be tried.
  Number last_move_to_open(const Inquiry& inquiry, Moves wanted) const;
  bool can_sieve(const Inquiry& inquiry) const;
  double sieve_seconds(Inquiry& inquiry) const;
  double seconds_left_to_sieve(Inquiry& inquiry, double effort);
  Row last_horizon() const;

  /// Takes all steps but the whole sieve. Returns whether that is to follow, at `sieve_effort`.
  bool take_steps(const Turn& turn, double sieve_effort);
  /// Gives a position that a move reaches a turn at finding its outcome, unless it has had that much effort.
  void advance(Inquiry& inquiry, double effort, const Budget& budget);
  SourcedFact with_more_moves_open(const Turn& turn) const;
  double claim_factor(const Position& reached) const;
  /// Of a move that reaches this infinite position, as effort.hpp counts chances.
  double chance_of_infinite(const Position& reached, bool is_short) const;
  std::vector<Number> moves_to_try(const Turn& turn) const;
  /// Returns whether these sweeps stand in for those of single moves.
  bool sweep_coprime_moves(const Turn& turn);
  void try_finite_moves(const Turn& turn);
  void sweep_moves(const Turn& turn, std::vector<Number> moves);
  void try_infinite_moves(const Turn& turn, bool only_short);
  void sieve_whole(std::vector<SieveTurn> turns, const Budget& budget);
  bool sieve_to_horizons(std::span<const SieveTurn> turns, const Budget& budget);
  EvenQuestion question_about(Inquiry& inquiry, Moves wanted, double effort);

  FactBase& facts_;
  Engines& engines_;
  const SearchOptions& options_;
  Reservation reservation_;
  Contact contact_;
  std::map<Position, Inquiry> inquiries_;
  /// Whose turn it is; null while several are sieved together.
  const Root* root_ = nullptr;
  /// The cheapest step of this round that was left to another process, and whether a costly one has been ours
  /// since the last news.
  double left_to_team_seconds_ = HUGE_VAL;
  bool has_news_for_team_ = false;
};

}  // namespace sylver
