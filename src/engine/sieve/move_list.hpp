// Gathers odd moves one word of sources at a time, merging those with the same target.
#pragma once

#include "engine/sieve/shape_tree.hpp"

namespace sylver {

class MoveList {
 public:
  struct Entry {
    Shape target;
    /// As in OddMoves::Sources.
    std::uint32_t word;
    Word shapes;
  };

  explicit MoveList(MemoryAccount& memory) : reservation_(memory) {}

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const std::vector<Entry>& chunk : chunks_) {
      for (const Entry& entry : chunk) visit(entry);
    }
  }

  class Merger {
   public:
    Merger(MoveList& list, const ShapeSpace& space, MemoryAccount& memory)
        : list_(list),
          reservation_(memory, space.tree.size() * sizeof(Word)),
          masks_(space.tree.size()),
          targets_(std::size_t{kWordBits} * (space.gaps.count() + 2)) {}

    /// The targets so far end at the pointer that begin() and note() return.
    Shape* begin() { return targets_.data(); }
    Shape* note(Word sources, Shape target, Shape* end) {
      const Word earlier = masks_[target];
      masks_[target] = earlier | sources;
      *end = target;
      return end + (earlier == 0 && sources != 0 ? 1 : 0);
    }

    void flush(std::size_t word, const Shape* end) {
      std::vector<Entry>& entries = list_.room_for(end - begin());
      for (const Shape* target = begin(); target != end; ++target) {
        entries.push_back({*target, static_cast<std::uint32_t>(word), masks_[*target]});
        masks_[*target] = 0;
      }
    }

   private:
    MoveList& list_;
    Reservation reservation_;
    std::vector<Word> masks_;
    std::vector<Shape> targets_;
  };

 private:
  std::vector<Entry>& room_for(std::size_t count) {
    if (chunks_.empty() || chunks_.back().size() + count > chunks_.back().capacity()) {
      const std::size_t capacity = std::max<std::size_t>(count, 4000);
      reservation_.add(capacity * sizeof(Entry));
      chunks_.emplace_back().reserve(capacity);
    }
    return chunks_.back();
  }

  Reservation reservation_;
  std::vector<std::vector<Entry>> chunks_;
};

}  // namespace sylver
