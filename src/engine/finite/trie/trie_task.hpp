// Cuts the descent into tasks that can run side by side.
//
// A task descends only into children whose generator is above a cut, and defers the others to a task of the
// next genus. The cut of a position depends only on its members below the cut, and more members never raise
// it. So a move below the cut leads into a task of a lower genus, and one above it stays within the task: the
// tasks of one genus read only what earlier genera have finished. That stays true if the margin, which raises
// all cuts, grows from one genus to the next.
#pragma once

#include "engine/finite/trie/subtree_record.hpp"

namespace sylver {

/// The deferred children of one position.
template <class Node>
struct TrieTask {  // NOLINT(bugprone-exception-escape): as for TreePath.
  TreePath path;
  TreePath::Place place;
  Node node;
  std::vector<Node> images;
  Word deferred;

  std::size_t bytes() const { return sizeof(TrieTask) + path.bytes() + images.size() * sizeof(Node); }
};

template <class Node>
struct TaskResult {
  std::vector<TrieTask<Node>> further{};
  /// Negative until the task is done.
  int margin = -1;
  std::int64_t visited = 0;
  SubtreeRecord record{};
};

enum class Recording : std::uint8_t { off, write, read };

/// Runs a task with the margin in `result`, and puts the children into their places. Throws
/// Descent::Exhausted or Descent::OutOfRoom, after which it can be run again.
template <class InstructionSet, class Node>
void run_task(const TrieTask<Node>& task, NodeStore<Node>& store, Descent<Node>& descent, Recording recording,
              TaskResult<Node>& result) {
  descent.path = task.path;
  NodeIndex slot = task.node.first_child() + std::popcount(task.node.children() ^ task.deferred);
  for (Word rest = task.deferred; rest != 0; rest ^= Word{1} << highest_bit(rest)) {
    const TreePath::Place place = descent.path.enter(task.place, highest_bit(rest));
    descent.path.list_generators(place);
    const auto images = descent.first_images(task.node, task.images, highest_bit(rest));
    const Word open = descent.unpruned(place, images);
    const int below_cut = open == 0 ? 0 : descent.path.offset_of_cut(place, result.margin);
    const Word above_cut = open >> below_cut << below_cut;

    typename Descent<Node>::Brood brood;
    if (recording == Recording::read) {
      InstructionSet::run([&] { brood = result.record.read(descent, place, above_cut); });
    } else {
      brood = descent.template decide<InstructionSet>(place, images, above_cut);
    }
    const Word decided = brood.mask;
    for (int offset = below_cut - 1; offset >= 0; --offset) {
      if ((open >> offset & 1) != 0 && descent.path.has_child(place, offset))
        descent.reserve(brood, place, offset);
    }
    const Node node = store[slot++] = descent.finish(place, images.is_p(), brood);
    if (recording == Recording::write)
      InstructionSet::run([&] { result.record.write(store, node, above_cut); });
    if (brood.mask != decided) {
      TreePath::Place copied = place;
      TreePath path = descent.path.copy_for(copied);
      result.further.push_back(
          {std::move(path), copied, node, {images.begin, images.end}, brood.mask ^ decided});
    }
    descent.path.leave(place);
    --descent.allowance;
  }
}

}  // namespace sylver
