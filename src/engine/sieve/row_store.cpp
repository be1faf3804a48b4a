#include "engine/sieve/row_store.hpp"

#include <cassert>

namespace sylver {
namespace {

// With the allocator's share.
std::size_t bytes_of(std::size_t words) { return words * sizeof(Word) + 40; }

}  // namespace

void Cycle::read(Row row, Block& out) const {
  const Row offset = ((row - origin) % period + period) % period;
  const Block& low = blocks[offset / kBlockRows];
  const Block& high = blocks[offset / kBlockRows + 1];
  const auto shift = static_cast<int>(offset % kBlockRows);
  out.resize(low.size());
  for (std::size_t shape = 0; shape < out.size(); ++shape)
    out[shape] = low[shape] >> shift | high[shape] << 1 << (kWordBits - 1 - shift);
}

// Later questions mostly need early rows, so every part keeps a thousand of them, and a small part more.
RowStore::RowStore(std::size_t shapes, int frobenius, Reservation& reservation)
    : reservation_(&reservation),
      shapes_(shapes),
      block_bytes_(bytes_of(shapes)),
      window_(blocks_for(frobenius) + 1),
      kept_limit_(std::max({BlockIndex{16}, window_, static_cast<BlockIndex>((64 << 10) / block_bytes_)})),
      recent_begin_(kept_limit_) {}

const Block& RowStore::block(BlockIndex index, Block& scratch) const {
  assert(index < computed() && !has_dropped(index, index + 1));
  if (index >= kept_limit_) return recent_[index - recent_begin_];
  if (!kept_[index].is_packed) return kept_[index].words;
  scratch.resize(shapes_);
  unpack(kept_[index].words, scratch);
  return scratch;
}

PackedBlock RowStore::packed_block(BlockIndex index) const {
  Block unused;
  return index < kept_limit_ && kept_[index].is_packed ? kept_[index].words : pack(block(index, unused));
}

// Each parent has to unpack a block again, so the first parts stay as they are: they are the smallest, and
// have the most parents.
void RowStore::append(Block block) {
  constexpr std::uint64_t kMostUnpackedBytes = 96 << 20;
  constexpr std::size_t kFewestShapesPacked = 1024;
  if (std::ssize(kept_) == kept_limit_) {
    reservation_->add(block_bytes_);
    return recent_.push_back(std::move(block));
  }
  const bool is_packed =
      shapes_ >= kFewestShapesPacked &&
      reservation_->bytes() > std::min(kMostUnpackedBytes, reservation_->account().limit() / 8);
  Kept kept{is_packed ? pack(block) : std::move(block), is_packed};
  reservation_->add(bytes_of(kept.words.size()));
  kept_.push_back(std::move(kept));
}

void RowStore::restore(BlockIndex index, Block block) {
  if (index > computed()) {
    rewind();
    recent_begin_ = index;
  }
  append(std::move(block));
}

void RowStore::remove_last() {
  reservation_->release(recent_.empty() ? bytes_of(kept_.back().words.size()) : block_bytes_);
  recent_.empty() ? kept_.pop_back() : recent_.pop_back();
}

void RowStore::drop_before(BlockIndex index) {
  for (const BlockIndex end = std::min(index, computed()) - window_; recent_begin_ < end; ++recent_begin_) {
    recent_.pop_front();
    reservation_->release(block_bytes_);
  }
}

void RowStore::rewind() {
  reservation_->release(recent_.size() * block_bytes_);
  recent_.clear();
  recent_begin_ = kept_limit_;
}

}  // namespace sylver
