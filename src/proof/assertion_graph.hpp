// Builds the graph of assertions from the top, out of the facts. A P-position needs no search for its
// assertion, only the N-positions below it do; those of one depth are put to the search together, which
// mostly knows them already.
#pragma once

#include <map>
#include <set>

#include "proof/proof.hpp"
#include "search/search.hpp"

namespace sylver {

/// The search of a position that the proof needs was cut short.
class NoProof : public std::runtime_error {
 public:
  NoProof(Position unsolved, Verdict found)
      : std::runtime_error("no proof"), position(std::move(unsolved)), verdict(std::move(found)) {}

  Position position;
  Verdict verdict;
};

class AssertionGraph {
 public:
  /// What to do about a position that the search cannot decide: throw NoProof, or go on with whatever does
  /// not need it.
  enum class OnFailure : std::uint8_t { stop, go_on };

  AssertionGraph(const SearchOptions& options, const SearchContext& context, Search& search,
                 OnFailure on_failure)
      : options_(options), context_(context), search_(search), on_failure_(on_failure) {}

  /// Adds the assertion that the position has the outcome of this verdict.
  void assert_verdict(const Position& position, const Verdict& verdict);
  /// Asserts that the move wins or loses, which it must.
  void assert_move(const Position& position, Number move, bool wins);
  /// Asserts an N-position that needs no search, and returns whether it is one.
  bool assert_by_theorem(const Position& position);
  /// For the P-position whose table of replies is printed: its moves to small enders get an answer, where
  /// Hutchings' theorem would name none.
  void show_answers_in(const Position& position) { shown_ = position; }
  /// Asserts all that the assertions so far need. Throws LimitReached.
  void complete();

  // After complete().
  /// Why a position has no proof; null if it has one.
  const NoProof* obstacle_to(const Position& position);
  /// Proves an N-position by `move`, unless it has a proof already. The position reached must have one.
  void win_by(const Position& position, Number move);
  /// Appends the assertion on a position that has a proof to the lines of the proof, after its premises, and
  /// returns its index. None is listed twice.
  std::int64_t list(const Position& position);
  std::vector<Assertion> take_listed() { return std::move(listed_); }

 private:
  /// Who is to find the answer in a finite N-position: the search, or the sieve if it was reached from an
  /// even position. Then the P-positions can be proved as cells, which share their even parts.
  enum class Finder : std::uint8_t { solver, sieve };
  struct Step {
    Rule rule;
    /// As in an Assertion.
    Number move = 0;
    /// The moves that the premises refute, played after `move` if there is one.
    std::vector<Number> refuted{};
    std::optional<const NoProof*> obstacle{};
    std::optional<std::int64_t> index{};
  };

  static std::vector<Position> premises_of(const Position& position, const Step& step);

  bool is_decided(const Position& position) const {
    return steps_.contains(position) || failures_.contains(position);
  }
  void refute_all(Finder finder);
  void answer_cells();
  bool assert_by_stealing(const Position& position, const Verdict& verdict);
  void assert_won(const Position& position, Number move, Finder finder);
  void assert_n(const Position& position, const Verdict& verdict, Finder finder);
  void assert_p(const Position& position, Finder finder);
  void refute(const Position& position, Number move);
  Rule rule_for_p(const Position& position, Finder finder) const;
  Rule rule_for_finite_p(const Position& position, Finder finder) const;

  const SearchOptions& options_;
  const SearchContext& context_;
  Search& search_;
  OnFailure on_failure_;
  std::optional<Position> shown_;
  std::map<Position, Step> steps_;
  std::map<Position, NoProof> failures_;
  std::map<Finder, std::set<Position>> unrefuted_;
  /// The finite N-positions that wait for the sieve to name their answers.
  std::set<Position> cells_;
  std::vector<Assertion> listed_;
};

/// The moves that the premises of an assertion refute, ascending: under Rule::short_position or Rule::period
/// in its position, and under Rule::stealing after its move.
std::vector<Number> moves_to_refute(const Assertion& assertion);

}  // namespace sylver
