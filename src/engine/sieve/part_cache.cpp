#include "engine/sieve/part_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/machine/at_exit.hpp"
#include "base/machine/heap.hpp"
#include "base/machine/parallel.hpp"
#include "engine/sieve/packed_cells.hpp"

namespace sylver {
namespace {

// Runs `action` on a part that nobody is using, and otherwise does nothing.
template <class Action>
void if_idle(EvenPart& part, Action&& action) {
  // This thread may itself hold the mutex of a pinned part.
  if (part.keeping.pins > 0) return;
  const std::unique_lock lock(part.keeping.mutex, std::try_to_lock);
  if (lock && part.keeping.pins == 0) action();
}

bool is_in_memory(const EvenPart& part) { return part.cells || !part.keeping.packed.empty(); }

}  // namespace

PartCells::PartCells(const Gaps& gaps, MemoryAccount& memory)
    : reservation(memory),
      shapes(gaps, memory.limit() / (2 * ShapeTree::kBytesPerShape)),
      rows(shapes.size(), std::max(gaps.highest(), 0), reservation) {
  constexpr std::size_t kSmallAllocations = 700;
  reservation.add(sizeof(PartCells) + kSmallAllocations + shapes.bytes());
}

PartCache::Pin::Pin(PartCache& cache, EvenPart& part) : part_(part) {
  ++part.keeping.pins;
  try {
    const std::lock_guard lock(part.keeping.mutex);
    part.keeping.last_used = ++cache.uses_;
    if (!part.cells) cache.load(part);
  } catch (...) {
    --part.keeping.pins;
    throw;
  }
}

PartCache::PartCache(MemoryAccount& memory)
    : memory_(memory), shelf_(memory.shelf()), saved_(shelf_), graph_(memory), packed_(memory) {
  memory.enlist(*this);
}

EvenPart* PartCache::find(std::span<const Word> gaps) const {
  const auto known = by_gaps_.find(gaps);
  return known == by_gaps_.end() ? nullptr : known->second;
}

EvenPart& PartCache::add(Gaps gaps, std::vector<EvenPart::Child> children) {
  // With its entries in a stretch and in the checkpoint.
  constexpr std::size_t kSmallAllocations = 500;
  graph_.add(sizeof(EvenPart) + kSmallAllocations +
             children.size() * (sizeof(EvenPart::Child) + sizeof(std::uint32_t)));
  EvenPart& part = parts_.emplace_back(std::move(gaps));
  part.children = std::move(children);
  by_gaps_.emplace(part.gaps.words(), &part);
  catch_up(part);
  return part;
}

bool PartCache::catch_up(EvenPart& part) {
  if (shelf_ == nullptr) return false;
  const PartLabel label = saved_.find(part.gaps).value_or(PartLabel());
  const bool has_cells = label.extent != Extent();
  if (has_cells && !is_in_memory(part)) {
    forget(part);
    part.extent = label.extent;
    part.shape_count = label.shape_count;
  } else if (!is_in_memory(part)) {
    forget(part);
  }
  part.keeping.is_saved = has_cells && label.extent == part.extent;

  const bool proves_more = label.searched > part.searched || (label.period && !part.period);
  if (label.winners.size() > part.winners.size()) part.winners = label.winners;
  part.searched = std::max(part.searched, label.searched);
  if (!part.period) part.period = label.period;
  return proves_more;
}

bool PartCache::holds(const Gaps& gaps) const {
  if (const EvenPart* part = find(gaps.words())) return part->extent.computed > 0;
  return saved_.find(gaps).value_or(PartLabel()).extent.computed > 0;
}

// Only the last rows of its blocks are known, so they all count as dropped.
void PartCache::take_over(EvenPart& part, std::unique_ptr<PartCells> cells) {
  const std::lock_guard lock(part.keeping.mutex);
  forget(part);
  const BlockIndex end = cells->rows.computed();
  std::vector<Word> packed = pack_cells(*cells);
  part.shape_count = cells->shapes.size();
  cells.reset();
  packed_.add_regardless(packed.size() * sizeof(Word));
  part.keeping.packed = std::move(packed);
  part.extent = {end, 0, end, end * kBlockRows};
  part.keeping.is_handed_over = true;
}

bool PartCache::hold_if_ahead(EvenPart& part, Row row) {
  const std::lock_guard lock(part.keeping.mutex);
  return part.keeping.is_handed_over = part.extent.computed * kBlockRows >= row || part.extent.period;
}

void PartCache::release_handed_over() {
  for (EvenPart& part : parts_) part.keeping.is_handed_over = false;
}

void PartCache::load(EvenPart& part) {
  std::optional<std::vector<Word>> saved;
  if (part.keeping.packed.empty() && part.extent != Extent() && !(saved = saved_.cells_of(part.gaps)))
    throw CellsLost();
  auto cells = std::make_unique<PartCells>(part.gaps, memory_);
  if (part.extent != Extent()) unpack_cells(saved ? *saved : part.keeping.packed, *cells);
  assert(cells->rows.computed() == part.extent.computed);
  part.shape_count = cells->shapes.size();
  part.cells = std::move(cells);
  count_loaded_bytes(part);
}

void PartCache::count_loaded_bytes(EvenPart& part) {
  const std::uint64_t bytes = part.cells ? part.cells->reservation.bytes() : 0;
  loaded_bytes_ += bytes - std::exchange(part.keeping.loaded_bytes, bytes);
}

void PartCache::unload(EvenPart& part) {
  if (!part.cells) return;
  if (part.keeping.packed.empty() && !part.keeping.is_saved && part.extent != Extent()) {
    part.keeping.packed = pack_cells(*part.cells);
    packed_.add_regardless(part.keeping.packed.size() * sizeof(Word));
  }
  part.cells.reset();
  count_loaded_bytes(part);
}

bool PartCache::save(EvenPart& part) {
  if (part.keeping.is_changing || part.searched == 0) return true;
  if (part.keeping.is_saved || !is_in_memory(part) || part.extent == Extent()) {
    saved_.put_facts(part.gaps, PartLabel::of(part));
    return true;
  }
  const std::vector<Word> fresh = part.keeping.packed.empty() ? pack_cells(*part.cells) : std::vector<Word>();
  return part.keeping.is_saved =
             saved_.put(part.gaps, PartLabel::of(part), fresh.empty() ? part.keeping.packed : fresh);
}

void PartCache::drop_packed(EvenPart& part) {
  packed_.release(part.keeping.packed.size() * sizeof(Word));
  part.keeping.packed = std::vector<Word>();
}

void PartCache::forget(EvenPart& part) {
  drop_packed(part);
  part.cells.reset();
  count_loaded_bytes(part);
  part.keeping.is_saved = false;
  part.extent = {};
}

void PartCache::begin_change(EvenPart& part) {
  const std::lock_guard lock(part.keeping.mutex);
  part.keeping.is_changing = true;
  part.keeping.is_saved = false;
  drop_packed(part);
}

void PartCache::end_change(EvenPart& part) {
  const std::lock_guard lock(part.keeping.mutex);
  const RowStore& rows = part.cells->rows;
  part.extent.computed = rows.computed();
  const bool has_dropped = rows.dropped_end() > rows.kept_blocks();
  part.extent.dropped_begin = has_dropped ? rows.kept_blocks() : 0;
  part.extent.dropped_end = has_dropped ? std::max(part.extent.dropped_end, rows.dropped_end()) : 0;
  part.keeping.is_changing = false;
  count_loaded_bytes(part);
}

// A twentieth of all shapes, which is about a third of the packed bytes, is enough for each to be loaded
// about once more.
std::uint64_t PartCache::most_loaded_bytes() const {
  constexpr std::uint64_t kForEachThread = 24 << 20;
  return std::max(kForEachThread * (1 + worker_count()), packed_.bytes() / 3);
}

// In later stretches few parts are left, and each changes again soon.
void PartCache::put_away(EvenPart& part) {
  if (stretch_->cursor() > 0 && !part.is_finished()) return;
  const std::lock_guard lock(part.keeping.mutex);
  if (loaded_bytes_ > most_loaded_bytes() / 2 && part.keeping.packed.empty()) {
    std::vector<Word> packed = pack_cells(*part.cells);
    if (limit_of([&] { packed_.add(packed.size() * sizeof(Word)); }) == Limit::none)
      part.keeping.packed = std::move(packed);
  }
}

// Later stretches are short, and are saved only between one and the next.
void PartCache::tidy() {
  const bool is_save_due = shelf_ != nullptr && shelf_->is_save_due();
  const bool is_crowded = loaded_bytes_ > most_loaded_bytes();
  if (stretch_->cursor() > 0 || (!is_save_due && !is_crowded) || is_tidying_.exchange(true)) return;
  const AtExit end_tidying([&] { is_tidying_ = false; });
  if (is_save_due) save();
  for (const Candidate& candidate : is_crowded ? least_needed_first(true) : std::vector<Candidate>()) {
    if (loaded_bytes_ <= most_loaded_bytes() / 4 * 3) break;
    if_idle(*candidate.part, [&] { unload(*candidate.part); });
  }
}

bool PartCache::save() {
  if (shelf_ == nullptr) return false;
  bool is_whole = true;
  shelf_->checkpoint([&] {
    for (EvenPart& part : parts_) {
      const std::lock_guard lock(part.keeping.mutex);
      is_whole &= save(part);
    }
    is_whole &= saved_.commit();
  });
  return is_whole;
}

std::vector<PartCache::Candidate> PartCache::least_needed_first(bool only_loaded) {
  std::vector<Candidate> candidates;
  for (EvenPart& part : parts_) {
    if_idle(part, [&] {
      if (only_loaded ? part.cells != nullptr : is_in_memory(part))
        candidates.push_back({&part, next_use(part), part.keeping.last_used});
    });
  }
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(~candidate.next_use, candidate.last_used);
  });
  return candidates;
}

void PartCache::reclaim(std::uint64_t bytes) {
  const std::vector<Candidate> candidates = least_needed_first(false);
  const std::uint64_t target = memory_.used() - std::min(bytes, memory_.used());
  const auto for_each_until_enough = [&](auto&& action) {
    for (const Candidate& candidate : candidates) {
      if (memory_.used() <= target) return;
      if_idle(*candidate.part, [&] { action(*candidate.part, candidate.next_use != Stretch::kNever); });
    }
  };
  const auto leave_to_checkpoint = [&](EvenPart& part) {
    if (part.keeping.is_saved) drop_packed(part);
  };

  // From what costs least to what costs most.
  for_each_until_enough([&](EvenPart& part, bool is_needed) {
    if (!is_needed) unload(part);
  });
  for_each_until_enough([&](EvenPart& part, bool) { leave_to_checkpoint(part); });
  for_each_until_enough([&](EvenPart& part, bool is_needed) {
    if (!is_needed && is_in_memory(part) && part.is_finished() && !part.extent.period) forget(part);
  });
  for_each_until_enough([&](EvenPart& part, bool) {
    unload(part);
    leave_to_checkpoint(part);
  });
  for_each_until_enough([&](EvenPart& part, bool is_needed) {
    if (!is_needed && is_in_memory(part) && !part.keeping.is_handed_over) forget(part);
  });
  // Another engine is asking, which has pages of its own.
  if (stretch_ == nullptr) return_free_pages();
}

}  // namespace sylver
