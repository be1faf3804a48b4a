// Lets threads follow one another through the blocks of shapes. There is no mathematics here.
#pragma once

#include <condition_variable>

#include "support.hpp"

namespace check {

class Relay {
 public:
  explicit Relay(Number batches) : blocks_done_(batches) {}

  // Returns when the batches from `begin` to before `end` have all done this block.
  void wait_for(Number begin, Number end, Number block) {
    std::unique_lock lock(mutex_);
    for (Number batch = begin; batch < end; ++batch) {
      changed_.wait(lock, [&] { return blocks_done_[batch] > block; });
    }
  }

  void set_done(Number batch, Number blocks) {
    const std::lock_guard lock(mutex_);
    blocks_done_[batch] = blocks;
    changed_.notify_all();
  }

 private:
  Vector<Number> blocks_done_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace check
