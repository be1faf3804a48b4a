// The planes of a sieve, one set at a time: when they start, how long they stay, and what happens if they
// fail. They wait here between questions, until other planes are needed or their memory is.
#pragma once

#include <set>

#include "base/machine/at_exit.hpp"
#include "engine/sieve/method_choice.hpp"
#include "engine/sieve/plane_run.hpp"

namespace sylver {

class PlaneDriver final : private Reclaimable {
 public:
  /// Asks new planes for the cells that are wanted of them.
  using AskForCells = std::function<void(PlaneRun&)>;

  PlaneDriver(MemoryAccount& memory, PartCache& cache, VectorWidth width);
  PlaneDriver(const PlaneDriver&) = delete;
  PlaneDriver& operator=(const PlaneDriver&) = delete;
  ~PlaneDriver() override { memory_.dismiss(*this); }

  /// The tops of the planes to start for these demands; none if single parts are to do it.
  std::vector<EvenPart*> choose_tops(const std::vector<Demand>& demands, SieveMethod method);
  std::vector<EvenPart*> choose_tops(const Stretch& stretch, const std::vector<Demand>& demands,
                                     SieveMethod method) const;

  /// Returns false if they do not fit. `ask` may be null, and is called again if they have to start anew.
  bool start(const std::vector<EvenPart*>& tops, AskForCells ask, const Budget& budget);
  /// Sieves a few rows, or returns false if neither the demands nor the cells need these planes.
  bool advance(const std::vector<Demand>& demands, const Budget& budget);
  void stop_asking();

  /// Names the parts of which no more is wanted than the next step demands. Once that is met, their planes
  /// are not worth a checkpoint.
  void name_answered(std::set<const EvenPart*> parts) { answered_ = std::move(parts); }
  void save();
  /// Until the result dies, the memory of the planes is not reclaimed.
  auto hold() {
    return AtExit([this, was_busy = is_busy_.exchange(true)] { is_busy_ = was_busy; });
  }

  /// Null if there are none.
  const PlaneRun* run() const { return run_.get(); }
  const SieveCounts& counts() const { return counts_; }
  /// Whether each position that was asked for, and has been reached, is P.
  const std::map<Position, bool>& outcomes() const { return outcomes_; }
  void forget_outcomes() { outcomes_.clear(); }

 private:
  void recover(const Budget& budget);
  void end();
  void reclaim(std::uint64_t bytes) override;

  MemoryAccount& memory_;
  PartCache& cache_;
  VectorWidth width_;
  std::unique_ptr<PlaneRun> run_;
  AskForCells ask_;
  std::atomic<bool> is_busy_ = false;
  std::set<const EvenPart*> answered_;
  /// Whether the planes have done all that is wanted of them.
  bool is_concluded_ = false;
  /// The tops whose planes have failed, and how often the disk has lost some.
  std::set<const EvenPart*> barred_;
  int losses_ = 0;
  SieveCounts counts_;
  std::map<Position, bool> outcomes_;
};

}  // namespace sylver
