// Owns the even parts, and keeps the cells of each in one of four ways:
//
//   loaded       ready for use, at about 35 bytes a shape. Only those that are needed soon stay so.
//   packed       in memory, at about 4 bytes a shape. The tree of shapes is built again when they are loaded.
//   saved        in the checkpoint, if there is a shelf.
//   forgotten    to be sieved again, should a later question need them.
//
// When memory is short, the cells whose next use is furthest off go first: the stretch at hand knows all uses
// to come. Cells that it will need are never forgotten, so a sieve that cannot hold them meets the limit on
// memory.
#pragma once

#include <deque>
#include <unordered_map>

#include "base/machine/hash.hpp"
#include "engine/sieve/saved_parts.hpp"
#include "engine/sieve/stretch.hpp"

namespace sylver {

/// The checkpoint has lost cells that a stretch counted on. A new stretch sieves them again.
class CellsLost : public std::exception {};

class PartCache final : private Reclaimable {
 public:
  /// Keeps the cells of a part loaded. Throws CellsLost and LimitReached.
  class Pin {
   public:
    Pin(PartCache& cache, EvenPart& part);
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin() { --part_.keeping.pins; }

   private:
    EvenPart& part_;
  };

  explicit PartCache(MemoryAccount& memory);
  PartCache(const PartCache&) = delete;
  PartCache& operator=(const PartCache&) = delete;
  ~PartCache() override { memory_.dismiss(*this); }

  // Not during a stretch.
  /// `gaps` are as narrow as can be. Null if there is no such part.
  EvenPart* find(std::span<const Word> gaps) const;
  /// Throws LimitReached.
  EvenPart& add(Gaps gaps, std::vector<EvenPart::Child> children);
  /// Takes over whatever more the checkpoint has of a part, and notices what it has lost. Returns whether
  /// more is now proved.
  bool catch_up(EvenPart& part);
  /// Whether the first rows of a part are sieved, and their cells are at hand.
  bool holds(const Gaps& gaps) const;
  /// Cells from planes, which have only the last rows. Threads may call it side by side.
  void take_over(EvenPart& part, std::unique_ptr<PartCells> cells);
  /// For a part that needs none, since its own go on from `row` or later. Returns whether that is so.
  bool hold_if_ahead(EvenPart& part, Row row);
  /// Until then, the cells of those parts are not forgotten while they live.
  void release_handed_over();
  /// Returns false if the disk refuses.
  bool save();
  /// Of the parts themselves, which is never given back.
  std::uint64_t graph_bytes() const { return graph_.bytes(); }

  /// Null between stretches.
  void set_stretch(const Stretch* stretch) { stretch_ = stretch; }
  // Around any change to the cells of a pinned part.
  void begin_change(EvenPart& part);
  void end_change(EvenPart& part);
  /// After a task, with its part still pinned: packs it, if the sieve is large.
  void put_away(EvenPart& part);
  /// After a task: unloads the cells that are not needed soon, and saves if that is due.
  void tidy();

 private:
  struct Hash {
    std::size_t operator()(std::span<const Word> words) const { return hash_words(words); }
  };
  struct Equal {
    bool operator()(std::span<const Word> a, std::span<const Word> b) const {
      return std::ranges::equal(a, b);
    }
  };
  struct Candidate {
    EvenPart* part;
    std::uint32_t next_use;
    std::uint64_t last_used;
  };

  void reclaim(std::uint64_t bytes) override;
  std::vector<Candidate> least_needed_first(bool only_loaded);
  std::uint32_t next_use(const EvenPart& part) const {
    return stretch_ != nullptr ? stretch_->next_use(part) : Stretch::kNever;
  }
  std::uint64_t most_loaded_bytes() const;

  // These need the part's mutex.
  void load(EvenPart& part);
  void count_loaded_bytes(EvenPart& part);
  void unload(EvenPart& part);
  bool save(EvenPart& part);
  void drop_packed(EvenPart& part);
  void forget(EvenPart& part);

  MemoryAccount& memory_;
  Shelf* shelf_;
  mutable SavedParts saved_;
  Reservation graph_;
  Reservation packed_;
  std::deque<EvenPart> parts_;
  std::unordered_map<std::span<const Word>, EvenPart*, Hash, Equal> by_gaps_;

  const Stretch* stretch_ = nullptr;
  std::atomic<std::uint64_t> loaded_bytes_ = 0;
  std::atomic<std::uint64_t> uses_ = 0;
  std::atomic<bool> is_tidying_ = false;
};

}  // namespace sylver
