#include "engine/sieve/plane_driver.hpp"

#include <unordered_set>
#include <utility>

namespace sylver {

PlaneDriver::PlaneDriver(MemoryAccount& memory, PartCache& cache, VectorWidth width)
    : memory_(memory), cache_(cache), width_(width) {
  memory_.enlist(*this);
}

std::vector<EvenPart*> PlaneDriver::choose_tops(const std::vector<Demand>& demands, SieveMethod method) {
  if (demands.empty()) return {};
  const Stretch stretch(demands, [&](EvenPart& part) { cache_.catch_up(part); });
  return choose_tops(stretch, demands, method);
}

std::vector<EvenPart*> PlaneDriver::choose_tops(const Stretch& stretch, const std::vector<Demand>& demands,
                                                SieveMethod method) const {
  if (method == SieveMethod::single_parts) return {};
  // Planes work only toward what is demanded by name. A stretch has other tops if some cells were forgotten.
  std::unordered_set<const EvenPart*> named;
  for (const Demand& demand : demands) {
    if (demand.begin != kNoRow || !demand.has_facts()) named.insert(demand.part);
  }
  const auto is_barred = [&](const EvenPart& top) { return barred_.contains(&top) || !named.contains(&top); };
  std::vector<EvenPart*> tops =
      tops_for_planes(stretch, std::ranges::max(demands, {}, &Demand::end).end, method, is_barred);
  // Planes that are half done are cheaper than their estimate.
  if (tops.empty() && memory_.shelf() != nullptr && method == SieveMethod::cheaper) {
    for (EvenPart* top : fresh_tops(stretch)) {
      if (!is_barred(*top) && memory_.shelf()->has_checkpoint(PlaneRun::name_of({&top, 1}))) return {top};
    }
  }
  return tops;
}

bool PlaneDriver::start(const std::vector<EvenPart*>& tops, AskForCells ask, const Budget& budget) {
  const auto held = hold();
  const bool are_here = run_ && std::ranges::equal(run_->tops(), tops);
  if (!are_here) end();
  cache_.release_handed_over();
  ask_ = std::move(ask);
  is_concluded_ = false;
  const auto begin = [&] {
    if (!run_) run_ = std::make_unique<PlaneRun>(tops, cache_, width_, budget);
    if (ask_) ask_(*run_);
  };
  const Limit limit = limit_of([&] {
    begin();
    // Planes that have passed a cell, or let go of a part that is now demanded, have to start anew.
    const bool are_of_use = ask_ ? !run_->has_missed_cells() : !are_here;
    if (are_of_use) return;
    if (!run_->has_sieved()) throw LimitReached(Limit::size);
    run_->discard_checkpoint();
    run_.reset();
    begin();
  });
  if (limit == Limit::none) return true;
  run_.reset();
  if (limit == Limit::time) throw LimitReached(limit);
  barred_.insert(tops.begin(), tops.end());
  return false;
}

bool PlaneDriver::advance(const std::vector<Demand>& demands, const Budget& budget) {
  if (!run_) return false;
  const auto held = hold();
  bool has_advanced = true;
  const bool was_concluded = std::exchange(is_concluded_, false);
  try {
    const AtExit take_outcomes([&] { run_->take_outcomes(outcomes_); });
    const Limit limit = limit_of([&] { has_advanced = run_->advance(demands, counts_, budget); });
    if (limit != Limit::none) throw LimitReached(limit);
  } catch (const SheetsLost&) {
    recover(budget);
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::time) throw;
    // Single parts need less memory than planes without a disk, and may yet do it.
    barred_.insert(run_->tops().begin(), run_->tops().end());
    end();
    return true;
  }
  const auto is_answered = [&](const EvenPart* top) { return answered_.contains(top); };
  is_concluded_ = !has_advanced && (was_concluded || std::ranges::all_of(run_->tops(), is_answered));
  // The single parts must be safe before the checkpoint of the planes is given up.
  if (is_concluded_ || (run_->is_over() && run_->has_checkpoint() && cache_.save()))
    run_->discard_checkpoint();
  if (run_->is_over()) run_.reset();
  return has_advanced;
}

void PlaneDriver::recover(const Budget& budget) {
  // A disk that keeps losing things would never let them end.
  constexpr int kMostLosses = 3;
  const std::vector<EvenPart*> tops(run_->tops().begin(), run_->tops().end());
  run_->report_damage();
  run_->discard_checkpoint();
  run_.reset();
  if (++losses_ < kMostLosses) {
    start(tops, std::move(ask_), budget);
  } else {
    barred_.insert(tops.begin(), tops.end());
  }
}

void PlaneDriver::stop_asking() {
  ask_ = nullptr;
  if (run_) run_->forget_positions();
}

void PlaneDriver::save() {
  if (run_ && !is_concluded_) run_->save();
}

void PlaneDriver::end() {
  save();
  run_.reset();
}

void PlaneDriver::reclaim(std::uint64_t /*bytes*/) {
  if (!is_busy_) end();
}

}  // namespace sylver
