// When the sieve starts planes, and what it does if they fail.
#include <utility>

#include "engine/sieve/sieve.hpp"

namespace sylver {

std::vector<EvenPart*> Sieve::choose_tops(const std::vector<Demand>& demands, SieveMethod method) {
  if (demands.empty()) return {};
  const Stretch stretch(demands, [&](EvenPart& part) { cache_.catch_up(part); });
  return choose_tops(stretch, demands, method);
}

std::vector<EvenPart*> Sieve::choose_tops(const Stretch& stretch, const std::vector<Demand>& demands,
                                          SieveMethod method) const {
  // Planes work only toward what is demanded by name. A stretch has other tops if some cells were forgotten.
  std::set<const EvenPart*> demanded;
  for (const Demand& demand : demands) {
    if (demand.begin != kNoRow || !demand.has_facts()) demanded.insert(demand.part);
  }
  const auto is_barred = [&](const EvenPart& top) {
    return barred_.contains(&top) || !demanded.contains(&top);
  };
  std::vector<EvenPart*> tops =
      tops_for_planes(stretch, std::ranges::max(demands, {}, &Demand::end).end, method, is_barred);
  // Planes that are half done are cheaper than their estimate.
  if (tops.empty() && shelf_ != nullptr && method == SieveMethod::cheaper) {
    for (EvenPart* top : fresh_tops(stretch)) {
      if (!is_barred(*top) && shelf_->has_checkpoint(PlaneRun::name_of({&top, 1}))) return {top};
    }
  }
  return tops;
}

bool Sieve::start_planes(const std::vector<EvenPart*>& tops, std::function<void()> prepare,
                         const Budget& budget) {
  const auto held = hold_planes();
  const bool are_here = run_ && std::ranges::equal(run_->tops(), tops);
  if (!are_here) end_planes();
  cache_.release_handed_over();
  prepare_planes_ = std::move(prepare);
  is_concluded_ = false;
  const auto start = [&] {
    if (!run_) run_ = std::make_unique<PlaneRun>(tops, cache_, options_.width, budget);
    if (prepare_planes_) prepare_planes_();
  };
  const Limit limit = limit_of([&] {
    start();
    // Planes that have passed a cell, or let go of a part that is now demanded, have to start anew.
    const bool are_of_use = prepare_planes_ ? !run_->has_missed_cells() : !are_here;
    if (are_of_use) return;
    if (!run_->has_sieved()) throw LimitReached(Limit::size);
    run_->discard_checkpoint();
    run_.reset();
    start();
  });
  if (limit == Limit::none) return true;
  run_.reset();
  if (limit == Limit::time) throw LimitReached(limit);
  barred_.insert(tops.begin(), tops.end());
  return false;
}

bool Sieve::advance_planes(const std::vector<Demand>& demands, const Budget& budget) {
  if (!run_) return false;
  const auto held = hold_planes();
  bool has_advanced = true;
  const bool was_concluded = std::exchange(is_concluded_, false);
  try {
    const AtExit take_outcomes([&] { run_->take_outcomes(are_p_); });
    const Limit limit = limit_of([&] { has_advanced = run_->advance(demands, plane_counts_, budget); });
    if (limit != Limit::none) throw LimitReached(limit);
  } catch (const SheetsLost&) {
    recover_planes(budget);
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::time) throw;
    // Single parts need less memory than planes without a disk, and may yet do it.
    barred_.insert(run_->tops().begin(), run_->tops().end());
    end_planes();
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

void Sieve::recover_planes(const Budget& budget) {
  // A disk that keeps losing things would never let them end.
  constexpr int kMostLosses = 3;
  const std::vector<EvenPart*> tops(run_->tops().begin(), run_->tops().end());
  run_->report_damage();
  run_->discard_checkpoint();
  run_.reset();
  if (++losses_ < kMostLosses) {
    start_planes(tops, std::move(prepare_planes_), budget);
  } else {
    barred_.insert(tops.begin(), tops.end());
  }
}

void Sieve::end_planes() {
  if (run_ && !is_concluded_) run_->save();
  run_.reset();
}

void Sieve::reclaim(std::uint64_t /*bytes*/) {
  if (!are_planes_busy_) end_planes();
}

}  // namespace sylver
