#include "semigroup/enumeration.hpp"

#include <mutex>

#include "base/machine/instruction_set.hpp"
#include "base/machine/parallel.hpp"

namespace sylver {
namespace {

template <std::size_t Words>
class Tree {
 public:
  struct Node {
    Bits<Words> gaps;
    /// The members, counted down from the top bit.
    Bits<Words> mirrored;
    /// The generators whose removal gives a child.
    Bits<Words> removable;
    int genus = 0;
    int frobenius = -1;
    int multiplicity = 1;
  };

  explicit Tree(const TreeBounds& bounds)
      : bounds_(bounds),
        allowed_(
            Bits<Words>::copy_of(gaps_up_to(bounds.root, bounds.max_frobenius), bounds.max_frobenius + 1)) {}

  int max_genus() const { return bounds_.max_genus; }

  Node naturals() const {
    const auto none = Bits<Words>::with_width(allowed_.width());
    return {none, ~none, generators_among(none, allowed_)};
  }

  // Removing g leaves the later generators, and may make g + multiplicity a new one.
  Node child(const Node& parent, int generator) const {
    Node node{parent.gaps,      parent.mirrored, parent.removable.above(generator),
              parent.genus + 1, generator,       parent.multiplicity};
    const int top = allowed_.width() - 1;
    node.gaps.set(generator);
    node.mirrored.reset(top - generator);
    const int candidate = generator + node.multiplicity;
    if (generator == node.multiplicity) {
      ++node.multiplicity;
      node.removable = generators_among(node.gaps, allowed_);
    } else if (is_allowed(candidate) && ways_to_add_to(node, candidate) == 2) {
      node.removable.set(candidate);
    }
    return node;
  }

  /// Counts the three levels below a node whose multiplicity cannot grow. It makes only the first.
  std::array<SemigroupCount, 3> count_three_levels(const Node& node) const {
    std::array<SemigroupCount, 3> levels{};
    node.removable.for_each([&](int first) {
      const Node below = child(node, first);
      // A quiet end of genus g has the Frobenius number 2g - 1.
      const int quiet = 2 * below.genus - 1;
      const int children = below.removable.count();
      ++levels[0].positions;
      levels[0].quiet_ends += first == quiet ? 1 : 0;
      levels[1].positions += children;
      levels[2].positions += children * (children - 1) / 2;
      below.removable.for_each([&](int generator) {
        // The sum of the generator and the multiplicity counts twice, beside the two sums with 0.
        const int candidate = generator + below.multiplicity;
        const bool is_new = is_allowed(candidate) && ways_to_add_to(below, candidate) == 4;
        levels[1].quiet_ends += generator == quiet + 2 ? 1 : 0;
        levels[2].positions += is_new ? 1 : 0;
        levels[2].quiet_ends += is_new && candidate == quiet + 4 ? 1 : 0;
      });
    });
    return levels;
  }

  /// Calls `visit` on `top` and its descendants. It returns whether to go below the node it was given.
  template <class Visit>
  void walk(const Node& top, Visit&& visit) const {
    std::vector<Node> path;
    if (visit(top) && top.genus < bounds_.max_genus) path.push_back(top);
    while (!path.empty()) {
      if (path.back().removable.none()) {
        path.pop_back();
        continue;
      }
      const int generator = path.back().removable.lowest();
      path.back().removable.reset(generator);
      Node node = child(path.back(), generator);
      if (visit(node) && node.genus < bounds_.max_genus && !node.removable.none())
        path.push_back(std::move(node));
    }
  }

 private:
  bool is_allowed(int gap) const { return gap <= bounds_.max_frobenius && allowed_.test(gap); }
  int ways_to_add_to(const Node& node, int sum) const {
    return (~node.gaps & node.mirrored >> (allowed_.width() - 1 - sum)).count();
  }

  TreeBounds bounds_;
  Bits<Words> allowed_;
};

template <class Use>
auto with_tree(const TreeBounds& bounds, Use&& use) {
  if (bounds.max_frobenius < 128) return use(Tree<2>(bounds));
  return use(Tree<kAnyWidth>(bounds));
}

// Subtrees differ wildly in size. Each task walks a bounded number of nodes, and leaves the rest to the next
// round.
template <class SomeTree>
std::vector<SemigroupCount> count_in(const SomeTree& tree, std::size_t values, Invariant invariant,
                                     int deep_above_genus, const std::function<void()>& poll) {
  using Node = typename SomeTree::Node;
  constexpr int kNodesPerTask = 1 << 18;
  std::vector<SemigroupCount> totals(values);
  std::mutex mutex;
  for (std::vector<Node> tops{tree.naturals()}; !tops.empty();) {
    std::vector<Node> left;
    parallel_for(tops.size(), [&](std::size_t index) {
      poll();
      std::vector<SemigroupCount> counts(values);
      std::vector<Node> unvisited;
      int allowance = kNodesPerTask;
      const auto count_one = [&](const Node& node) {
        if (node.genus == 0 && invariant != Invariant::genus) return;
        SemigroupCount& count = counts[invariant == Invariant::genus ? node.genus : node.frobenius];
        ++count.positions;
        count.quiet_ends += node.frobenius + 1 == 2 * node.genus ? 1 : 0;
        count.deep += node.genus > deep_above_genus ? 1 : 0;
      };
      const auto visit = [&](const Node& node) {
        if (--allowance < 0) {
          unvisited.push_back(node);
          return false;
        }
        count_one(node);
        // Most nodes are in the last three levels. Where the multiplicity may still grow, they are walked.
        if (invariant != Invariant::genus || node.genus + 3 != tree.max_genus() ||
            node.frobenius <= node.multiplicity)
          return true;
        const auto levels = tree.count_three_levels(node);
        for (int level = 0; level < 3; ++level) {
          SemigroupCount& count = counts[node.genus + 1 + level];
          count.positions += levels[level].positions;
          count.quiet_ends += levels[level].quiet_ends;
          count.deep += node.genus + 1 + level > deep_above_genus ? levels[level].positions : 0;
        }
        return false;
      };
      run_with_instruction_set(false, [&] { tree.walk(tops[index], visit); });
      const std::lock_guard lock(mutex);
      left.insert(left.end(), unvisited.begin(), unvisited.end());
      for (std::size_t value = 0; value < values; ++value) {
        totals[value].positions += counts[value].positions;
        totals[value].quiet_ends += counts[value].quiet_ends;
        totals[value].deep += counts[value].deep;
      }
    });
    tops = std::move(left);
  }
  return totals;
}

// The members below F/2 decide the rest. They may be any set that is closed under sums and never makes F.
void extend_quiet_end(const Gaps& open, int next, int frobenius,
                      const std::function<void(const Gaps&)>& visit) {
  if (2 * next > frobenius) {
    const Gaps low = open & ~open.above(frobenius / 2);
    return visit(low | (~low).reflected(frobenius).above(frobenius / 2));
  }
  extend_quiet_end(open, next + 1, frobenius, visit);
  if (!open.test(next)) return;
  const Gaps with_next = play(open, next, frobenius);
  if (with_next.test(frobenius)) extend_quiet_end(with_next, next + 1, frobenius, visit);
}

// Visits the nodes that `is_visited` picks, and walks on below those unless `stops_there`.
template <class IsVisited>
void walk_gaps(const TreeBounds& bounds, bool stops_there, IsVisited&& is_visited,
               const std::function<void(const Gaps&)>& visit) {
  with_tree(bounds, [&](const auto& tree) {
    Gaps gaps = Gaps::with_width(tree.naturals().gaps.width());
    tree.walk(tree.naturals(), [&](const auto& node) {
      if (!is_visited(node)) return true;
      std::copy(node.gaps.words().begin(), node.gaps.words().end(), gaps.words().begin());
      visit(gaps);
      return !stops_there;
    });
  });
}

}  // namespace

void for_each_semigroup(TreeBounds bounds, Invariant invariant, int value,
                        const std::function<void(const Gaps&)>& visit) {
  const bool by_genus = invariant == Invariant::genus;
  bounds.max_genus = std::min(bounds.max_genus, value);
  bounds.max_frobenius = std::max(0, std::min(bounds.max_frobenius, by_genus ? 2 * value - 1 : value));
  walk_gaps(
      bounds, true, [&](const auto& node) { return (by_genus ? node.genus : node.frobenius) == value; },
      visit);
}

void for_each_oversemigroup(const Position& position, const std::function<void(const Gaps&)>& visit) {
  const TreeBounds bounds{position, static_cast<int>(position.genus().value()),
                          static_cast<int>(std::max<Number>(position.frobenius().value(), 0))};
  walk_gaps(
      bounds, false, [](const auto&) { return true; }, visit);
}

std::vector<SemigroupCount> count_semigroups(const TreeBounds& bounds, Invariant invariant,
                                             int deep_above_genus, const std::function<void()>& poll) {
  const std::size_t values = 1 + (invariant == Invariant::genus ? bounds.max_genus : bounds.max_frobenius);
  return with_tree(
      bounds, [&](const auto& tree) { return count_in(tree, values, invariant, deep_above_genus, poll); });
}

void for_each_quiet_end(int frobenius, const std::function<void(const Gaps&)>& visit) {
  if (frobenius % 2 == 1) extend_quiet_end(gaps_up_to(Position(), frobenius), 1, frobenius, visit);
}

}  // namespace sylver
