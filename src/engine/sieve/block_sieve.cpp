#include "engine/sieve/block_sieve.hpp"

#include <cassert>

#include "base/machine/instruction_set.hpp"
#include "base/machine/parallel.hpp"

namespace sylver {
namespace {

std::size_t working_bytes(const ShapeSpace& space) {
  return space.tree.size() * (sizeof(Shape) * (space.gaps.count() + 4) + 10 * sizeof(Word)) +
         4 * space.words * space.frobenius * sizeof(Word);
}

}  // namespace

BlockSieve::BlockSieve(EvenPart& part, bool portable, const Budget& budget)
    : part_(part),
      portable_(portable),
      space_(part.gaps, part.cells->shapes),
      odd_moves_(space_, portable, budget),
      reservation_(budget.memory(), working_bytes(space_)),
      next_(part.cells->rows.computed()),
      marks_((kBlockRows + space_.frobenius) * space_.words),
      p_cells_(marks_.size()),
      p_aliases_(kBlockRows * space_.words),
      pulled_(space_.words * kWordBits) {
  const bool has_aliases = next_ * kBlockRows < Aliases::first_free_row(space_.frobenius);
  for (const EvenPart::Child& child : part.children) {
    const bool can_alias = has_aliases && Aliases::is_pseudo_frobenius(part.gaps, child.gap);
    if (can_alias || child.part->end_of_life() > next_ * kBlockRows)
      even_moves_.push_back({child.part, child.gap, can_alias, {}});
  }
  parallel_for_if(space_.is_large(), even_moves_.size(), [&](std::size_t index) {
    EvenMove& move = even_moves_[index];
    if (move.child->end_of_life() > next_ * kBlockRows)
      run_with_instruction_set(portable, [&] { space_.trace(move.child->cells->shapes, move.images); });
  });
  run_with_instruction_set(portable, [&] {
    if (has_aliases) aliases_.emplace(space_);
    replay_window();
  });
}

// Pushes the last F(E) stored rows again, as if they were the end of the block just done.
void BlockSieve::replay_window() {
  const Row end = next_ * kBlockRows;
  const Row base = end - space_.frobenius;
  std::vector<Word> marks(2 * std::size_t{space_.words} * space_.frobenius);
  for (BlockIndex index = std::max<Row>(base, 0) / kBlockRows; index < next_; ++index) {
    const Block& block = part_.cells->rows.block(index);
    for (Shape shape = 0; shape < block.size(); ++shape) {
      for (Word rows = block[shape]; rows != 0; rows &= rows - 1) {
        const Row offset = index * kBlockRows + std::countr_zero(rows) - base;
        if (offset < 0) continue;
        push_cell(shape, &marks[offset * space_.words]);
        p_cells_[(kBlockRows + offset) * space_.words + shape / kWordBits] |= Word{1} << shape % kWordBits;
      }
    }
  }
  std::copy(marks.begin() + std::ssize(marks) / 2, marks.end(), marks_.begin() + kBlockRows * space_.words);
}

Block BlockSieve::next_block() {
  const auto block_words = static_cast<std::ptrdiff_t>(kBlockRows * space_.words);
  std::fill(std::shift_left(marks_.begin(), marks_.end(), block_words), marks_.end(), 0);
  std::fill(std::shift_left(p_cells_.begin(), p_cells_.end(), block_words), p_cells_.end(), 0);
  Block block(space_.tree.size());
  run_with_instruction_set(portable_, [&] {
    pull_even_moves();
    // Row 0 holds the number 1, and is never P.
    for (int offset = next_ == 0 ? 1 : 0;
         offset < kBlockRows && next_ * kBlockRows + offset < part_.end_of_life(); ++offset) {
      push_row(offset, block);
    }
  });
  if (aliases_) std::fill(p_aliases_.begin(), p_aliases_.end(), 0);
  assert((next_ > 0 || std::ranges::none_of(block, [](Word rows) { return (rows & 1) != 0; })) &&
         "row 0 is never P");
  if (++next_ * kBlockRows >= Aliases::first_free_row(space_.frobenius)) aliases_.reset();
  return block;
}

void BlockSieve::pull_even_moves() {
  const std::size_t shapes = space_.tree.size();
  std::fill_n(pulled_.begin(), shapes, 0);
  std::fill(pulled_.begin() + static_cast<std::ptrdiff_t>(shapes), pulled_.end(), ~Word{0});
  for (const EvenMove& move : even_moves_) {
    const Word* child_cells = move.child->block(next_, scratch_);
    if (aliases_ && move.can_alias) pull_aliases(move, child_cells);
    if (child_cells == nullptr) continue;
    for (std::size_t shape = 0; shape < shapes; ++shape) pulled_[shape] |= child_cells[move.images[shape]];
  }
  for (std::size_t word = 0; word < space_.words; ++word) {
    Word* by_row = &pulled_[word * kWordBits];
    transpose(by_row);
    for (std::size_t row = 0; row < kBlockRows; ++row) marks_[row * space_.words + word] |= by_row[row];
  }
}

void BlockSieve::pull_aliases(const EvenMove& move, const Word* child_cells) {
  const Row base = next_ * kBlockRows;
  const Row rows = std::min<Row>(Aliases::first_free_row(move.gap) - base, kBlockRows);
  for (std::size_t word = 0; word < space_.words && rows > 0; ++word) {
    std::array<Word, kWordBits> is_p{};
    if (child_cells != nullptr) {
      const std::size_t count = std::min<std::size_t>(kWordBits, space_.tree.size() - word * kWordBits);
      for (std::size_t bit = 0; bit < count; ++bit)
        is_p[bit] = child_cells[move.images[word * kWordBits + bit]];
      transpose(is_p.data());
    }
    for (Row row = 0; row < rows; ++row) {
      const Word is_alias = aliases_->holding(move.gap, base + row, word);
      marks_[row * space_.words + word] |= is_alias;
      p_aliases_[row * space_.words + word] |= is_alias & is_p[row];
    }
  }
}

void BlockSieve::push_row(int offset, Block& block) {
  const std::size_t words = space_.words;
  Word* marks = &marks_[offset * words];
  const Word* p_aliases = &p_aliases_[offset * words];
  Word* p_cells = &p_cells_[(space_.frobenius + offset) * words];
  for (std::size_t word = 0; word < words; ++word) {
    // A push marks only later shapes, so whatever is unmarked when its turn comes is P.
    Word found = 0;
    for (Word open = ~marks[word] | p_aliases[word]; open != 0;
         open = (~marks[word] | p_aliases[word]) & ~found) {
      const auto shape = static_cast<Shape>(word * kWordBits + std::countr_zero(open));
      found |= open & -open;
      block[shape] |= Word{1} << offset;
      push_cell(shape, marks);
    }
    p_cells[word] = found;
    assert((~marks[word] & ~found) == 0 && "every cell of the row is decided");
  }
  const Row row = next_ * kBlockRows + offset;
  const bool is_new = part_.winners.empty() || row > part_.winners.back();
  if ((block.back() >> offset & 1) != 0 && is_new) part_.winners.push_back(row);
}

void BlockSieve::push_cell(Shape shape, Word* marks) const {
  for (const OddMoves::Sources& sources : odd_moves_.into(shape)) marks[sources.word] |= sources.shapes;
}

std::span<const Word> BlockSieve::window_before(Row row) const {
  return std::span(p_cells_).subspan((row - (next_ - 1) * kBlockRows) * space_.words,
                                     space_.frobenius * space_.words);
}

}  // namespace sylver
