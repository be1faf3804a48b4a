// A sweep decides all finite positions that contain a root, and keeps only the P-positions.
//
// THE TREE. Numbers are decided in ascending order. The open numbers of a node are those that are neither
// decided nor sums of its members. The least becomes first a member, and then a gap. So every position comes
// after all that its moves reach.
//
// THE IMAGES. Take the path to {4,5}: 2 and 3 are gaps, 4 and 5 members. The move 3 leads to {3,4,5}, whose
// path leaves it at 3, by the member branch, and then takes the same decisions wherever it still has a
// choice. So a descent carries an image for each move: a place in the stored tree, which steps along with it
// (images.hpp). An image with no P-position below it is dropped. One that has reached a P-position, and has
// no choice left, makes the whole subtree N, and that subtree is never entered.
//
// THE LEAVES. Only the top of the tree is walked. A node with few open numbers, close together, is a bucket,
// which is solved in straight passes over arrays (bucket.hpp) and stored as a list of keys. One whose open
// numbers are a progression is a line, and has at most one P-position (leaves.hpp).
//
// THE STREAM of records is only appended to (stream.hpp). Threads share the work as tasks (tasks.hpp), and
// between two rounds of tasks the stream can be saved, or moved to a disk.
#pragma once

#include <functional>
#include <memory>

#include "base/machine/instruction_choice.hpp"
#include "engine/finite/region.hpp"
#include "engine/finite/sweep_counts.hpp"

namespace sylver {

struct SweepMethod {
  Instructions instructions = fastest_instructions();
  /// Which share of the sweep is done once it has these counts, if that can be told.
  std::function<double(const SweepCounts&)> share_done{};
  /// For tests: about how much work a task does. By default, that suits the number of threads.
  std::optional<std::uint64_t> task_work{};
  /// For tests: a stretch so short that images rest in small positions too.
  std::optional<int> stretch{};
};

namespace finite {
class SweepReader;
struct SweepTree;
class TaskList;
}  // namespace finite

class Sweep {
 public:
  struct WinningMoves {
    /// Ascending.
    std::vector<Number> moves;
    /// Only an unfinished sweep can have missed some.
    bool are_all = true;
  };

  /// Throws LimitReached if the region is too large.
  Sweep(const Region& region, MemoryAccount& memory, const SweepMethod& method = {});
  ~Sweep();

  /// After LimitReached, what is decided can still be read. Where the budget has checkpoints, it resumes from
  /// them, and saves when they are due and before it gives up.
  void run(const Budget& budget);
  /// Saves what is new, where that is due or `now`. A finished sweep does not save itself.
  void save_if_due(bool now);
  /// Once its results are safe elsewhere.
  void discard_saved_state();

  const SweepCounts& counts() const { return counts_; }
  /// In memory and on the disk.
  std::uint64_t stream_bytes() const;

  // These take a position of the region. While it is not running, the threads that it was made with may call
  // them side by side. They throw LimitReached if the disk has failed.

  /// Needs a finished sweep.
  bool is_p(const Gaps& position) const;
  WinningMoves winning_moves(const Gaps& position, const Budget& budget) const;
  /// Needs a finished sweep. All the sets have the same width.
  void for_each_p_position(const Budget& budget, const std::function<void(const Gaps&)>& visit) const;

 private:
  class Round;

  finite::SweepReader& reader() const;
  void load(const Budget& budget);
  void save();

  MemoryAccount& memory_;
  SweepMethod method_;
  std::string description_;
  std::unique_ptr<finite::SweepTree> tree_;
  std::unique_ptr<finite::TaskList> tasks_;
  SweepCounts counts_;
  std::uint64_t work_ = 0;
  /// One for each thread, made when it is first needed.
  mutable std::vector<std::unique_ptr<finite::SweepReader>> readers_;

  std::unique_ptr<SavedState> state_;
  /// What the saved state lacks.
  std::size_t first_unsaved_chunk_ = 0;
  std::vector<std::uint64_t> unsaved_promises_;
};

}  // namespace sylver
