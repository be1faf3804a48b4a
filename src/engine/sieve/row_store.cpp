#include "engine/sieve/row_store.hpp"

#include <cassert>

namespace sylver {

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
      block_bytes_(block_bytes(shapes)),
      window_(blocks_for(frobenius) + 1),
      most_kept_(std::max({BlockIndex{16}, window_, static_cast<BlockIndex>((64 << 10) / block_bytes_)})),
      kept_limit_(most_kept_),
      recent_begin_(kept_limit_) {}

const Block& RowStore::block(BlockIndex index) const {
  assert(index < computed() && (index < kept_limit_ || index >= recent_begin_));
  return index < kept_limit_ ? kept_[index] : recent_[index - recent_begin_];
}

void RowStore::append(Block block) {
  reservation_->add(block_bytes_);
  std::ssize(kept_) == kept_limit_ ? recent_.push_back(std::move(block)) : kept_.push_back(std::move(block));
}

void RowStore::restore(BlockIndex index, Block block) {
  if (index > computed()) {
    assert(recent_.empty());
    kept_limit_ = std::ssize(kept_);
    recent_begin_ = index;
  }
  append(std::move(block));
}

void RowStore::remove_last() {
  reservation_->release(block_bytes_);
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
  recent_begin_ = kept_limit_ = most_kept_;
}

}  // namespace sylver
