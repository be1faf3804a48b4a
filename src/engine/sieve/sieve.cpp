#include "engine/sieve/sieve.hpp"

#include <list>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "base/text/quantities.hpp"
#include "engine/sieve/period.hpp"

namespace sylver {
namespace {

/// Reports the share of a stretch's work that is done. The last parts are a thousand times the first, so each
/// counts by its size.
class Progress {
 public:
  Progress(const Stretch& stretch, const Budget& budget) : budget_(budget) {
    constexpr std::size_t kFewestTasks = 100;
    if (!budget.context().progress) return;
    const std::vector<Stretch::Task>& tasks = stretch.tasks();
    activity_ = "sieving " + position_of(tasks.back().part->gaps).scaled(2).to_string();
    if (stretch.cursor() > 0)
      activity_ += fmt::format(" from the move {}", 2 * stretch.cursor() * kBlockRows + 1);
    budget.report(activity_);
    if (tasks.size() < kFewestTasks) return;
    work_.resize(tasks.size());
    parallel_blocks(tasks.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) {
        const EvenPart& part = *tasks[index].part;
        work_[index] = part.genus * (part.shape_count > 0 ? static_cast<double>(part.shape_count)
                                                          : estimate_shapes(part.gaps, 2));
      }
    });
    for (const double work : work_) total_ += work;
  }

  void finish(std::size_t task) {
    constexpr std::chrono::milliseconds kInterval{200};
    if (work_.empty()) return;
    const std::lock_guard lock(mutex_);
    done_ += work_[task];
    const Budget::Clock::time_point now = Budget::Clock::now();
    if (now < reported_at_ + kInterval || done_ == 0) return;
    reported_at_ = now;
    budget_.report(fmt::format("{}, {} left", activity_,
                               format_duration((now - start_) * (std::max(total_ - done_, 0.0) / done_))),
                   done_ / total_);
  }

 private:
  const Budget& budget_;
  std::string activity_;
  std::vector<double> work_;
  double total_ = 0;
  std::mutex mutex_;
  double done_ = 0;
  Budget::Clock::time_point start_ = Budget::Clock::now();
  Budget::Clock::time_point reported_at_ = start_;
};

}  // namespace

Sieve::Sieve(const SearchContext& context, SieveOptions options)
    : shelf_(context.memory.shelf()),
      options_(options),
      cache_(context.memory),
      planes_(context.memory, cache_, options.width) {}

EvenPart& Sieve::part(const Position& even_part, const Budget& budget) {
  if (!fits_sieve(even_part)) throw LimitReached(Limit::size);
  return add(narrowest(gaps_of(even_part)), budget);
}

EvenPart& Sieve::add(const Gaps& gaps, const Budget& budget) {
  if (EvenPart* known = cache_.find(gaps.words())) return *known;
  budget.check();
  const int frobenius = gaps.highest();
  std::vector<EvenPart::Child> children;
  children.reserve(gaps.count());
  if (frobenius > 0) {
    // The last child L lacks only the gap F. Any other gap g gives the same child here as in L, unless F
    // stays a gap.
    Gaps after = gaps;
    after.reset(frobenius);
    EvenPart& last = add(narrowest(after), budget);
    for (const EvenPart::Child& of_last : last.children) {
      bool fills_frobenius = false;
      for (int rest = frobenius - of_last.gap; rest >= 0 && !fills_frobenius; rest -= of_last.gap)
        fills_frobenius = !gaps.test(rest);
      if (fills_frobenius) {
        children.push_back(of_last);
        continue;
      }
      after = Gaps::copy_of(of_last.part->gaps, frobenius + 1);
      after.set(frobenius);
      children.push_back({of_last.gap, &add(after, budget)});
    }
    children.push_back({frobenius, &last});
  }
  assert(std::ranges::all_of(children, [&](const EvenPart::Child& child) {
    return child.part->gaps == narrowest(play(gaps, child.gap, frobenius));
  }));
  return cache_.add(gaps, std::move(children));
}

bool Sieve::step(const std::vector<Demand>& demands, const Budget& budget) {
  if (seek_small_periods(demands, budget) || planes_.advance(demands, budget)) return true;
  std::vector<EvenPart*> tops;
  const auto is_for_planes = [&](const Stretch& stretch) {
    tops = planes_.choose_tops(stretch, demands, options_.method);
    return !tops.empty();
  };
  bool are_met = false;
  const Limit limit = limit_of([&] { are_met = !step_single_parts(demands, budget, is_for_planes); });
  if (are_met) return false;
  // Planes can go on from a disk, which single parts cannot.
  if (limit == Limit::memory && shelf_ != nullptr && options_.method == SieveMethod::cheaper)
    tops = planes_.choose_tops(demands, SieveMethod::planes);
  if (limit != Limit::none && tops.empty()) throw LimitReached(limit);
  if (!tops.empty()) planes_.start(tops, nullptr, budget);
  return true;
}

// Planes find no periods. A small part that lacks only that is sieved on its own at once. If it is P, all
// that can move to it are N, and the planes need not go on for their sake.
bool Sieve::seek_small_periods(const std::vector<Demand>& demands, const Budget& budget) {
  std::vector<Demand> small;
  for (const Demand& demand : demands) {
    if (planes_.run() != nullptr && demand.awaits_period && !demand.part->period &&
        sought_to_[demand.part] < demand.end && planes_.run()->is_small(*demand.part))
      small.push_back({demand.part, demand.end, demand.end - 1});
  }
  if (small.empty()) return false;
  const auto held = planes_.hold();
  bool has_stepped = false;
  const Limit limit = limit_of([&] { has_stepped = step_single_parts(small, budget); });
  if (limit == Limit::time) throw LimitReached(limit);
  if (has_stepped) return true;
  for (const Demand& demand : small) sought_to_[demand.part] = demand.end;
  return false;
}

bool Sieve::step_single_parts(const std::vector<Demand>& demands, const Budget& budget,
                              const std::function<bool(const Stretch&)>& is_for_planes) {
  bool has_news = false;
  Stretch stretch(demands, [&](EvenPart& part) { has_news |= cache_.catch_up(part); });
  // The news may change the demands.
  if (has_news || stretch.tasks().empty()) return has_news;
  if (is_for_planes && is_for_planes(stretch)) return true;
  cache_.set_stretch(&stretch);
  const AtExit leave([&] { cache_.set_stretch(nullptr); });
  try {
    run(stretch, budget);
  } catch (const CellsLost&) {
    return true;
  }
  if (shelf_ != nullptr && shelf_->is_save_due()) cache_.save();
  return true;
}

void Sieve::save() {
  planes_.save();
  cache_.save();
}

bool Sieve::holds(const Gaps& even_part) const {
  const EvenPart* part = cache_.find(even_part.words());
  return (planes_.run() != nullptr && part != nullptr && planes_.run()->is_living(*part)) ||
         cache_.holds(even_part);
}

void Sieve::run(Stretch& stretch, const Budget& budget) {
  const std::vector<Stretch::Task>& tasks = stretch.tasks();
  Progress progress(stretch, budget);
  const auto parents = [&](std::size_t task) {
    return std::span<const std::uint32_t>(tasks[task].part->use.readers);
  };
  parallel_graph(tasks.size(), parents, [&](std::size_t task) {
    run_task(tasks[task], stretch.cursor(), budget);
    stretch.finish(task);
    cache_.tidy();
    progress.finish(task);
  });
}

void Sieve::run_task(Stretch::Task task, BlockIndex cursor, const Budget& budget) {
  if (worker_count() == 1) return extend(task, cursor, budget);
  std::unique_lock gate(gate_);
  std::shared_lock beside_others(running_);
  gate.unlock();
  const Limit limit = limit_of([&] { extend(task, cursor, budget); });
  beside_others.unlock();
  if (limit == Limit::none) return;
  if (limit != Limit::memory) throw LimitReached(limit);
  gate.lock();
  const std::unique_lock alone(running_);
  extend(task, cursor, budget);
}

void Sieve::extend(const Stretch::Task& task, BlockIndex cursor, const Budget& budget) {
  budget.check();
  EvenPart& part = *task.part;
  const PartCache::Pin own(cache_, part);
  {
    std::list<PartCache::Pin> children;
    for (const EvenPart::Child& child : part.children) {
      if (child.part->end_of_life() > task.begin * kBlockRows) children.emplace_back(cache_, *child.part);
    }
    cache_.begin_change(part);
    const AtExit end_change([&] { cache_.end_change(part); });
    if (task.rewinds) part.cells->rows.rewind();
    part.cells->rows.drop_before(cursor);
    add_blocks(part, task.end, budget);
  }
  cache_.put_away(part);
}

void Sieve::add_blocks(EvenPart& part, BlockIndex end, const Budget& budget) {
  RowStore& rows = part.cells->rows;
  const auto has_work = [&] { return rows.computed() < std::min(end, blocks_for(part.settled_from())); };
  if (!has_work()) return;
  BlockSieve sieve(part, options_.width == VectorWidth::portable, budget);
  PeriodSearch periods(part);
  shapes_tabled_ += part.shape_count;
  const BlockIndex first = rows.computed();
  while (has_work()) {
    if (rows.computed() % 16 == 15) budget.check();
    rows.append(sieve.next_block());
    const Row done = rows.computed() * kBlockRows;
    if (done <= part.extent.examined) continue;
    try {
      part.winners.empty() ? periods.examine(sieve, done, budget) : periods.forget_windows();
    } catch (...) {
      // The repeat will be seen again in this block.
      rows.remove_last();
      throw;
    }
    part.extent.examined = done;
    part.searched = std::max(part.searched, done);
    if (!part.period) part.period = part.extent.period;
  }
  budget.count(&WorkCounts::sieve_rows, (rows.computed() - first) * kBlockRows);
  shape_blocks_ += part.shape_count * (rows.computed() - first);
}

}  // namespace sylver
