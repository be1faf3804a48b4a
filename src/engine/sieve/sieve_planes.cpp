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
  const auto is_barred = [&](const EvenPart& top) { return barred_.contains(&top); };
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
  end_planes();
  const Flag busy(are_planes_busy_);
  prepare_planes_ = std::move(prepare);
  const Limit limit = limit_of([&] {
    run_ = std::make_unique<PlaneRun>(tops, cache_, options_.width, budget);
    if (prepare_planes_) prepare_planes_();
  });
  if (limit == Limit::none) return true;
  run_.reset();
  if (limit == Limit::time) throw LimitReached(limit);
  barred_.insert(tops.begin(), tops.end());
  return false;
}

bool Sieve::advance_planes(const std::vector<Demand>& demands, const Budget& budget) {
  if (!run_) return false;
  const std::vector<EvenPart*> tops(run_->tops().begin(), run_->tops().end());
  try {
    const Flag busy(are_planes_busy_);
    const bool was_concluded = std::exchange(is_concluded_, false);
    const bool has_advanced = run_->advance(demands, plane_counts_, budget);
    run_->take_outcomes(are_p_);
    if (!has_advanced) is_concluded_ = was_concluded;
    if (!run_->is_over()) return has_advanced;
    // The single parts must be safe before the planes are given up.
    if (run_->has_checkpoint()) cache_.save();
    run_->discard_checkpoint();
    run_.reset();
  } catch (const SheetsLost&) {
    // A disk that keeps losing things would never let them end.
    constexpr int kMostLosses = 3;
    run_->report_damage();
    run_->discard_checkpoint();
    run_.reset();
    if (++losses_ < kMostLosses) {
      start_planes(tops, std::move(prepare_planes_), budget);
    } else {
      barred_.insert(tops.begin(), tops.end());
    }
  } catch (...) {
    const Limit limit = limit_of([] { throw; });
    if (limit == Limit::time) throw;
    // Single parts need less memory than planes without a disk, and may yet do it.
    run_->take_outcomes(are_p_);
    end_planes();
    barred_.insert(tops.begin(), tops.end());
  }
  return true;
}

void Sieve::end_planes() {
  if (run_ && !is_concluded_) run_->save();
  run_.reset();
}

void Sieve::conclude() {
  is_concluded_ = true;
  prepare_planes_ = nullptr;
  if (run_) run_->discard_checkpoint();
}

void Sieve::reclaim(std::uint64_t /*bytes*/) {
  if (!are_planes_busy_) end_planes();
}

}  // namespace sylver
