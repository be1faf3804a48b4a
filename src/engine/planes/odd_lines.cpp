#include "engine/planes/odd_lines.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "base/machine/parallel.hpp"

namespace sylver::plane {

class OddLines::Builder {
 public:
  Builder(OddLines& lines, const RootShapes& shapes, const Budget& budget)
      : lines_(lines),
        shapes_(shapes),
        m_(shapes.multiplicity()),
        reservation_(budget.memory(), shapes.size() * ((m_ + 1) * sizeof(Use) + m_ * sizeof(ShapeIndex))),
        uses_(shapes.size() * (m_ + 1)) {
    parallel_blocks(shapes.size(), kBlockShapes, [&](std::size_t begin, std::size_t end) {
      budget.check();
      for (std::size_t shape = begin; shape < end; ++shape) {
        find_reads(shape);
        lines.mark_sums(shapes, shape);
      }
    });
    for (ShapeIndex shape = 0; shape < shapes.size(); ++shape)
      for_each_read(shape, [&](std::uint32_t value) { uses_[value].last_reader = shape; });
    for (std::size_t block = 0; block < lines.blocks_.size(); ++block) {
      budget.check();
      plan_block(block);
    }
  }

 private:
  // Value s * (m + 1) + j is the bit of line j in shape s, or with j = m its outcome. Until a block is
  // planned, its steps name values in place of slots.
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Use {
    ShapeIndex last_reader = 0;
    std::uint32_t entry = kNone;
    /// In the block at hand.
    Slot slot = kZeroSlot;
    ShapeIndex last_reader_in_block = kNone;
  };

  std::uint32_t value_of(ShapeIndex shape, int line) const { return shape * (m_ + 1) + line; }
  bool outlives_row(std::uint32_t value) const { return value % (m_ + 1) == 0; }
  std::uint32_t* step(std::size_t shape, StepPart part) const {
    return &lines_.steps_[shape * lines_.step_size() + part * m_];
  }
  int lag_of(std::uint32_t value) const {
    if (!outlives_row(value)) return 0;
    int member = 1;
    while (!shapes_.has_member(value / (m_ + 1), member)) ++member;
    return member;
  }

  template <class Visit>
  void for_each_read(std::size_t shape, Visit&& visit) const {
    for (int line = 0; line < m_; ++line) visit(step(shape, kNextBits)[line]);
    for (int residue = 1; residue < m_; ++residue) {
      if (step(shape, kTwins)[residue] != kNone) visit(step(shape, kTwins)[residue]);
    }
  }

  void find_reads(std::size_t shape) const {
    const std::span<const std::int16_t> members = shapes_[shape];
    const LeastMembers& root = shapes_.root();
    const auto wrapped = [&](int residue) { return residue < 0 ? residue + m_ : residue; };
    std::array<ShapeIndex, kLargestEvenMultiplicity> next{};
    for (int line = 0; line < m_; ++line) {
      // If it is negative, the move is below the least odd member, and the shape moves up by that much.
      const int move = members[line] - m_;
      LeastMembers reached{};
      for (int residue = 0; residue < m_; ++residue) {
        reached[residue] = static_cast<std::int16_t>(
            move > 0 ? std::min<int>(members[residue], move + root[wrapped(residue - line)])
                     : std::min<int>(root[residue], members[wrapped(residue + move)] - move));
      }
      next[line] = shapes_.index_of(reached);
      step(shape, kNextBits)[line] = value_of(next[line], move > 0 ? line : 0);
    }
    for (int residue = 1; residue < m_; ++residue) {
      int witness = 0;
      step(shape, kTwins)[residue] = kNone;
      for (int line = 1; line < m_; ++line) {
        const int difference = members[line] - m_ - members[wrapped(line - residue)];
        if (difference <= witness) continue;
        witness = difference;
        step(shape, kTwins)[residue] = value_of(next[line], m_);
      }
      step(shape, kWitnesses)[residue] = witness * kScale;
    }
  }

  void plan_block(std::size_t index) {
    Block& block = lines_.blocks_[index];
    block.in.resize(m_ + 1);
    block.out.resize(m_ + 1);
    begin_ = static_cast<ShapeIndex>(index * kBlockShapes);
    end_ = static_cast<ShapeIndex>(std::min(shapes_.size(), begin_ + kBlockShapes));
    slots_ = {};
    for (ShapeIndex shape = begin_; shape < end_; ++shape) {
      for_each_read(shape, [&](std::uint32_t value) {
        const bool is_first = std::exchange(uses_[value].last_reader_in_block, shape) == kNone;
        if (is_first && (outlives_row(value) || value < value_of(begin_, 0))) copy_in(value, block);
      });
    }
    for (ShapeIndex shape = begin_; shape < end_; ++shape) plan_step(shape, block);
    lines_.slots_ = std::max(lines_.slots_, slots_.count());
    for (std::vector<std::vector<Copy>>* lists : {&block.in, &block.out}) {
      for (std::vector<Copy>& copies : *lists) {
        std::ranges::sort(copies, {}, &Copy::entry);
        copies.shrink_to_fit();
        lines_.reservation_.add(copies.size() * sizeof(Copy));
      }
    }
  }

  // An entry of lag 0 is used again, the lowest first, so that those of one block lie close together.
  std::uint32_t entry_of(std::uint32_t value) {
    std::uint32_t& entry = uses_[value].entry;
    if (entry != kNone) return entry;
    if (outlives_row(value) || spare_entries_.empty())
      return entry = static_cast<std::uint32_t>(lines_.entries_[lag_of(value)]++);
    entry = spare_entries_.top();
    spare_entries_.pop();
    return entry;
  }

  void copy_in(std::uint32_t value, Block& block) {
    Use& use = uses_[value];
    use.slot = slots_.take();
    block.in[lag_of(value)].push_back({entry_of(value) * kScale, use.slot * kScale});
    if (!outlives_row(value) && use.last_reader < end_) spare_entries_.push(use.entry);
  }

  // A step reads all its slots before it writes any. So a line mostly stays in the slot that it came in.
  void plan_step(ShapeIndex shape, Block& block) {
    std::uint32_t* twins = step(shape, kTwins);
    for (int residue = 1; residue < m_; ++residue)
      twins[residue] = twins[residue] == kNone ? kZeroSlot : slot_for_reading(twins[residue], shape) * kScale;
    for (int line = 0; line < m_; ++line) {
      step(shape, kNextBits)[line] = slot_for_reading(step(shape, kNextBits)[line], shape) * kScale;
      step(shape, kOwnBits)[line] = slot_for_writing(value_of(shape, line), block) * kScale;
    }
    twins[0] = slot_for_writing(value_of(shape, m_), block) * kScale;
  }

  Slot slot_for_reading(std::uint32_t value, ShapeIndex reader) {
    Use& use = uses_[value];
    if (use.last_reader_in_block != reader) return use.slot;
    use.last_reader_in_block = kNone;
    const bool is_yet_to_leave =
        !outlives_row(value) && value >= value_of(begin_, 0) && use.last_reader >= end_;
    if (!is_yet_to_leave) slots_.give_back(use.slot);
    return use.slot;
  }

  // What a shape writes for a later row is not what is read of it in this one, so that slot is not noted.
  Slot slot_for_writing(std::uint32_t value, Block& block) {
    Use& use = uses_[value];
    if (!outlives_row(value) && use.last_reader == 0) return kUnreadSlot;
    const Slot slot = slots_.take();
    if (!outlives_row(value)) use.slot = slot;
    if (outlives_row(value) || use.last_reader >= end_)
      block.out[lag_of(value)].push_back({entry_of(value) * kScale, slot * kScale});
    return slot;
  }

  OddLines& lines_;
  const RootShapes& shapes_;
  int m_;
  Reservation reservation_;
  std::vector<Use> uses_;
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> spare_entries_;
  // Of the block at hand.
  ShapeIndex begin_ = 0;
  ShapeIndex end_ = 0;
  Slots slots_;
};

OddLines::OddLines(const RootShapes& shapes, const Budget& budget)
    : multiplicity_(shapes.multiplicity()),
      frobenius_(shapes.frobenius()),
      reservation_(budget.memory()),
      blocks_((shapes.size() + kBlockShapes - 1) / kBlockShapes),
      entries_(multiplicity_ + 1) {
  const std::size_t padded = blocks_.size() * kBlockShapes;
  const std::size_t sum_words = padded / kWordBits * (frobenius_ + 1);
  reservation_.add(padded * step_size() * sizeof(std::uint32_t) + sum_words * sizeof(Word));
  steps_.resize(padded * step_size());
  sums_.resize(sum_words);
  const Builder builder(*this, shapes, budget);
  for (std::size_t shape = shapes.size(); shape < padded; ++shape) {
    std::fill_n(&steps_[shape * step_size() + kOwnBits * multiplicity_], multiplicity_, kUnreadSlot * kScale);
    steps_[shape * step_size() + kTwins * multiplicity_] = kUnreadSlot * kScale;
  }
  for (std::size_t& count : entries_) count = (count + kChunkShapes - 1) / kChunkShapes * kChunkShapes;
}

void OddLines::mark_sums(const RootShapes& shapes, std::size_t shape) {
  const std::span<const std::int16_t> members = shapes[shape];
  Word* const sums =
      &sums_[shape / kChunkShapes * (frobenius_ + 1) * kChunkWords + shape / kWordBits % kChunkWords];
  for (int residue = 0; residue < multiplicity_; ++residue) {
    int least = members[residue];
    for (int first = 1; first < multiplicity_; ++first)
      least =
          std::min(least, members[first] + members[residue - first + (residue < first ? multiplicity_ : 0)]);
    for (int sum = least; sum <= frobenius_; sum += multiplicity_)
      sums[sum * kChunkWords] |= Word{1} << shape % kWordBits;
  }
}

}  // namespace sylver::plane
