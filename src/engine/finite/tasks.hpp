// The parts of a sweep that are still to do. There is no plan: a descent that has run for a while leaves the
// rest of its subtree to new tasks, and so does one whose image meets a promise that is not kept yet.
#pragma once

#include <map>
#include <vector>

#include "engine/finite/promises.hpp"
#include "engine/finite/sweep_counts.hpp"

namespace sylver::finite {

/// A node, named by the numbers that were made members on the way to it, and then the least that is not
/// decided. Paths compare in the order of a descent.
using Path = std::vector<int>;

struct Task {
  /// What stands for its result.
  Link promise;
  Path path;
  /// A promise that it needs first, or any other link.
  Link awaited = Link::all_n();
};

struct TaskResult {
  /// The task's own promise, if it could not start. It is then among those that are left.
  Link link;
  std::vector<Task> left{};
  SweepCounts counts{};
  /// See Descent.
  std::uint64_t work = 0;
};

class TaskList {
 public:
  explicit TaskList(Promises& promises) : promises_(promises) {}

  bool is_empty() const { return ready_.empty() && waiting_.empty(); }
  std::size_t ready() const { return ready_.size(); }
  /// The first in the order of a descent, which keeps the threads close together in the stream.
  Task take();
  void add(Task task);
  /// Keeps a promise, and wakes the tasks that wait for it.
  void keep(Link promise, Link result);

  /// In no fixed order.
  std::vector<Task> all() const;

 private:
  Promises& promises_;
  std::map<Path, Link> ready_;
  /// By the number of the promise.
  std::multimap<std::uint64_t, Task> waiting_;
};

}  // namespace sylver::finite
