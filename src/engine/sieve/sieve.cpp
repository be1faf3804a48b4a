#include "engine/sieve/sieve.hpp"

#include <atomic>
#include <cassert>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/sieve/period.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

// The last child lacks only the Frobenius number, and is sieved before its parent.
std::size_t likely_shapes(const EvenPart& part) {
  return part.children.empty() ? 0 : part.children.back().part->shapes.size();
}

}  // namespace

EvenPart& Sieve::part(const Position& even_part, const Budget& budget) {
  if (!fits_sieve(even_part)) throw LimitReached(Limit::size);
  return add(gaps_of(even_part), budget);
}

EvenPart& Sieve::add(const Gaps& gaps, const Budget& budget) {
  if (const auto known = parts_.find(gaps); known != parts_.end()) return known->second;
  budget.check();
  EvenPart part{gaps, std::max(gaps.highest(), 0), gaps.count()};
  part.children.reserve(part.genus);
  gaps.for_each([&](int gap) {
    part.children.push_back({gap, &add(narrowest(play(gaps, gap, part.frobenius)), budget)});
    assert(part.children.back().part->genus < part.genus);
  });
  constexpr std::size_t kSmallAllocations = 1024;
  reservation_.add(sizeof(part) + kSmallAllocations + part.genus * sizeof(EvenPart::Child));
  return parts_.emplace(gaps, std::move(part)).first->second;
}

// Passes the demands down from the highest genus. Returns, by genus, the parts that have blocks to compute.
std::vector<std::vector<Sieve::Task>> Sieve::plan(const std::vector<Demand>& demands) {
  struct Need {
    BlockIndex begin = kNoRow, end = 0;
  };
  std::unordered_map<EvenPart*, Need> needs;
  std::vector<std::vector<Task>> tasks;
  const auto require = [&](EvenPart* part, BlockIndex begin, BlockIndex end) {
    const auto [need, is_new] = needs.try_emplace(part);
    need->second = {std::min(need->second.begin, begin), std::max(need->second.end, end)};
    if (std::ssize(tasks) <= part->genus) tasks.resize(part->genus + 1);
    if (is_new) tasks[part->genus].push_back({part, 0});
  };
  for (const Demand& demand : demands) {
    const bool is_known =
        demand.begin == kNoRow && demand.part->searched >= std::min(demand.end, demand.part->settled_from());
    if (!is_known) require(demand.part, demand.begin / kBlockRows, blocks_for(demand.end));
  }
  for (auto genus = std::ssize(tasks) - 1; genus >= 0; --genus) {
    for (Task& task : tasks[genus]) {
      EvenPart& part = *task.part;
      const Need need = needs[&part];
      task.end = std::min(need.end, blocks_for(part.settled_from()));
      if (part.rows && part.rows->has_dropped(need.begin, task.end)) part.rows->rewind();
      if (part.computed() >= task.end) continue;
      for (const EvenPart::Child& child : part.children) require(child.part, part.computed(), task.end);
    }
    std::erase_if(tasks[genus], [](const Task& task) { return task.part->computed() >= task.end; });
  }
  return tasks;
}

bool Sieve::step(const std::vector<Demand>& demands, const Budget& budget) {
  std::vector<std::vector<Task>> tasks = plan(demands);
  BlockIndex cursor = kNoRow;
  std::size_t count = 0;
  std::size_t bytes_per_block = 1;
  for (const std::vector<Task>& level : tasks) {
    for (const Task& task : level) {
      cursor = std::min(cursor, task.part->computed());
      bytes_per_block += task.part->rows ? task.part->rows->block_bytes() : 1 << 20;
      ++count;
    }
  }
  if (count == 0) return false;

  // All parts move in step, so the blocks behind the slowest are needed no more. A stretch is long enough to
  // pay for building the tables of moves again, and short enough that its blocks take little memory.
  const BlockIndex end =
      cursor + std::max<BlockIndex>(16, static_cast<BlockIndex>((8 << 20) / bytes_per_block));
  for (const std::vector<Task>& level : tasks) {
    for (const Task& task : level) {
      if (task.part->rows) task.part->rows->drop_before(cursor);
    }
  }
  const SavedState* saved = state();
  std::size_t done = 0;
  for (std::vector<Task>& level : tasks) {
    if (level.empty()) continue;
    // The largest first, so that no thread is left with one at the end.
    std::sort(level.begin(), level.end(),
              [](const Task& a, const Task& b) { return likely_shapes(*a.part) > likely_shapes(*b.part); });
    budget.report(
        fmt::format("sieving {} even positions from the move {}", count, 2 * cursor * kBlockRows + 1),
        static_cast<double>(done) / static_cast<double>(count));
    // A pause for saving leaves the rest of the level to the next turn, in which the parts that are done cost
    // nothing.
    for (std::atomic<bool> is_paused = true; is_paused.exchange(false);) {
      parallel_for(level.size(), [&](std::size_t index) {
        if (!is_paused && extend(*level[index].part, std::min(end, level[index].end), budget) &&
            saved != nullptr && saved->is_due())
          is_paused = true;
      });
      if (is_paused) save();
    }
    done += level.size();
  }
  return true;
}

void Sieve::prepare(EvenPart& part, const Budget& budget) {
  if (part.rows) return;
  const MemoryAccount& memory = budget.memory();
  ShapeTree shapes(part.gaps, (memory.limit() - std::min(memory.used(), memory.limit())) /
                                  (2 * ShapeTree::kBytesPerShape));
  reservation_.add(shapes.bytes());
  part.shapes = std::move(shapes);
  part.rows.emplace(part.shapes.size(), part.frobenius, reservation_);
}

// Returns whether there was anything to do.
bool Sieve::extend(EvenPart& part, BlockIndex end, const Budget& budget) {
  const auto has_work = [&] { return part.computed() < std::min(end, blocks_for(part.settled_from())); };
  if (!has_work()) return false;
  budget.check();
  prepare(part, budget);
  BlockSieve sieve(part, portable_, budget);
  PeriodSearch periods(part, reservation_);
  while (has_work()) {
    if (part.computed() % 16 == 15) budget.check();
    part.rows->append(sieve.next_block());
    has_news_ = true;
    const Row rows = part.computed() * kBlockRows;
    if (rows <= part.searched) continue;
    try {
      part.winners.empty() ? periods.examine(sieve, rows, budget) : periods.forget_windows();
    } catch (...) {
      // The repeat will be seen again in this block.
      part.rows->remove_last();
      throw;
    }
    part.searched = rows;
  }
  return true;
}

bool Sieve::holds(const Gaps& gaps) const {
  const auto known = parts_.find(gaps);
  return known != parts_.end() && known->second.searched > 0;
}

}  // namespace sylver
