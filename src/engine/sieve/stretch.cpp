#include "engine/sieve/stretch.hpp"

#include <algorithm>

namespace sylver {
namespace {

bool precedes_in_tree(const Stretch::Task& first, const Stretch::Task& second) {
  const std::span<const Word> a = first.part->gaps.words();
  const std::span<const Word> b = second.part->gaps.words();
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    if (const Word difference = a[index] ^ b[index]; difference != 0)
      return (b[index] & difference & -difference) != 0;
  }
  return a.size() < b.size();
}

}  // namespace

Stretch::Stretch(const std::vector<Demand>& demands, const std::function<void(EvenPart&)>& catch_up) {
  pass_demands_down(demands, catch_up);
  if (tasks_.empty()) return;
  keep_to_first_blocks();
  std::ranges::sort(tasks_, precedes_in_tree);
  is_done_ = std::vector<std::atomic<bool>>(tasks_.size());
  for (std::uint32_t index = 0; index < tasks_.size(); ++index) {
    tasks_[index].part->use.task = index;
    for (const EvenPart::Child& child : tasks_[index].part->children)
      child.part->use.readers.push_back(index);
  }
}

Stretch::~Stretch() {
  for (const std::vector<EvenPart*>& parts : used_) {
    for (EvenPart* part : parts) part->use = {};
  }
}

// From the highest genus down, since a child has a lower one.
void Stretch::pass_demands_down(const std::vector<Demand>& demands,
                                const std::function<void(EvenPart&)>& catch_up) {
  const auto require = [&](EvenPart& part, BlockIndex begin, BlockIndex end) {
    if (std::ssize(used_) <= part.genus) used_.resize(part.genus + 1);
    if (part.use.end == 0) used_[part.genus].push_back(&part);
    part.use.begin = std::min(part.use.begin, begin);
    part.use.end = std::max(part.use.end, end);
  };
  for (const Demand& demand : demands) {
    const bool reads_cells = demand.begin != kNoRow;
    if (!reads_cells && demand.has_facts()) continue;
    require(*demand.part, reads_cells ? demand.begin / kBlockRows : kNoRow, blocks_for(demand.end));
    demand.part->use.is_asked |= reads_cells;
  }
  for (auto genus = std::ssize(used_) - 1; genus >= 0; --genus) {
    for (EvenPart* part : used_[genus]) {
      catch_up(*part);
      const EvenPart::Use& use = part->use;
      const bool needs_cells = use.begin < blocks_for(part->end_of_life());
      const bool needs_facts = part->searched < std::min(use.end * kBlockRows, part->proved_from());
      Task task{part, part->extent.computed, std::min(use.end, blocks_for(part->settled_from())), false};
      task.rewinds = needs_cells && part->extent.has_dropped(use.begin, task.end);
      if (task.rewinds) task.begin = part->extent.dropped_begin;
      if (task.begin >= task.end || !(needs_cells || needs_facts)) continue;
      tasks_.push_back(task);
      for (const EvenPart::Child& child : part->children) require(*child.part, task.begin, task.end);
    }
  }
}

// All parts move in step, so the blocks behind the slowest are needed no more. A stretch is long enough to
// pay for building the tables of moves again, and short enough that its blocks take little memory.
void Stretch::keep_to_first_blocks() {
  constexpr BlockIndex kFewestBlocks = 16;
  constexpr std::size_t kMostBytes = 8 << 20;
  std::size_t bytes_per_block = 1;
  for (const Task& task : tasks_) {
    cursor_ = std::min(cursor_, task.begin);
    bytes_per_block +=
        task.part->shape_count > 0 ? RowStore::block_bytes(task.part->shape_count) : kMostBytes;
  }
  end_ = cursor_ + std::max(kFewestBlocks, static_cast<BlockIndex>(kMostBytes / bytes_per_block));
  std::erase_if(tasks_, [&](const Task& task) { return task.begin >= end_; });
  for (Task& task : tasks_) task.end = std::min(task.end, end_);
}

std::uint32_t Stretch::next_use(const EvenPart& part) const {
  const EvenPart::Use& use = part.use;
  if (use.task && !is_done_[*use.task]) return *use.task;
  for (const std::uint32_t reader : use.readers) {
    if (!is_done_[reader]) return reader;
  }
  const bool is_needed_later = use.is_asked || (use.end > end_ && blocks_for(part.end_of_life()) > end_);
  return is_needed_later ? static_cast<std::uint32_t>(tasks_.size()) : kNever;
}

}  // namespace sylver
