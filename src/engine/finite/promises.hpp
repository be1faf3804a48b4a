#pragma once

#include <atomic>
#include <mutex>

#include "base/machine/stable_vector.hpp"
#include "engine/finite/record.hpp"

namespace sylver::finite {

/// Links that stand for the result of a task. Records may hold them before the task has run, and hold them
/// for good, so nothing that is written ever changes. Any thread may call.
class Promises {
 public:
  Link make() {
    const std::lock_guard lock(mutex_);
    const Link promise = Link::to_promise(results_.size());
    results_.grow() = promise.bits();
    return promise;
  }

  /// The result may be a later promise.
  void keep(Link promise, Link result) { results_[promise.target()] = result.bits(); }
  Link result_of(Link promise) const { return Link(results_[promise.target()]); }

  /// Where a link leads. That is a promise only if its task has not finished.
  Link follow(Link link) const {
    while (link.is_promise()) {
      const Link result = result_of(link);
      if (result.is_promise() && result.target() == link.target()) break;
      link = link.skips() ? result.skipping() : result;
    }
    return link;
  }

  /// For when no thread is making one.
  std::size_t count() const { return results_.size(); }

 private:
  std::mutex mutex_;
  /// Until it is kept, a promise leads to itself.
  StableVector<std::atomic<std::uint64_t>> results_;
};

}  // namespace sylver::finite
