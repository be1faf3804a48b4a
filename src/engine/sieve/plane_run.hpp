// Planes at work for a sieve. It steers them by the demands, and passes what they prove on to the even parts.
#pragma once

#include <unordered_map>

#include "engine/sieve/hand_over.hpp"
#include "engine/sieve/work_model.hpp"

namespace sylver {

class PlaneRun {
 public:
  /// The parts of the tops are in the cache. Throws LimitReached.
  PlaneRun(std::vector<EvenPart*> tops, PartCache& cache, VectorWidth width, const Budget& budget);

  static std::string name_of(std::span<EvenPart* const> tops);
  std::span<EvenPart* const> tops() const { return tops_; }
  bool is_living(const EvenPart& part) const;
  /// Whether single parts would sieve it, and all above it, in a small share of what the planes take.
  bool is_small(const EvenPart& part) const;

  /// Has the outcome of a finite position found, if its even part is here and its row is yet to come.
  void ask(const Position& position);
  /// Of the positions that were asked for and are known by now, and that no earlier call has given.
  void take_outcomes(std::map<Position, bool>& are_p);
  /// Whether one of them can no longer be found.
  bool has_missed_cells() const;
  void forget_positions() { asked_.clear(); }
  bool has_sieved() const { return planes_.row() > 1; }

  /// Sieves a few rows toward the demands and the positions that are asked for, or returns false if they need
  /// none of these planes, or need another sieve in any case. Throws SheetsLost, LimitReached and Stopped.
  bool advance(const std::vector<Demand>& demands, SieveCounts& counts, const Budget& budget);
  /// Whether the planes have got to their hand-over. Once advance() has returned, their parts have the cells.
  bool is_over() const { return hand_over_ && planes_.row() == hand_over_->end(); }

  bool has_checkpoint() const { return saved_row_ > 1; }
  void save();
  void discard_checkpoint();
  void report_damage() { drawer_->report_damage(); }

 private:
  bool is_to_come(const Planes::Cell& cell) const {
    return cell.row >= planes_.row() && planes_.is_living(cell.part);
  }
  void give_cells(const Budget& budget);
  void sieve_rows(Row end, SieveCounts& counts, const Budget& budget);
  void pass_on_facts();
  void report_progress(Row end, const Budget& budget) const;

  std::vector<EvenPart*> tops_;
  PartCache& cache_;
  std::unique_ptr<Drawer> drawer_;
  Planes planes_;
  /// By their numbers in the planes, and the other way.
  std::vector<EvenPart*> parts_;
  std::unordered_map<const EvenPart*, PartIndex> numbers_;
  std::map<Position, Planes::Cell> asked_;
  Reservation reservation_;
  std::optional<HandOver> hand_over_;
  Row saved_row_;
};

}  // namespace sylver
