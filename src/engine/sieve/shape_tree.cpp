#include "engine/sieve/shape_tree.hpp"

#include <cassert>

#include "base/machine/hash.hpp"

namespace sylver {

class ShapeTree::Builder {
 public:
  Builder(const Gaps& even_part, std::size_t most_shapes)
      : even_part_(even_part), frobenius_(even_part.highest()), most_shapes_(most_shapes) {
    const Position position = position_of(even_part);
    multiplicity_ = static_cast<int>(position.multiplicity());
    if (multiplicity_ > kLargestEvenMultiplicity || frobenius_ > kLargestEvenFrobenius)
      throw LimitReached(Limit::size);
    other_generators_.assign(position.generators().begin() + 1, position.generators().end());
    // Negative numbers count as gaps.
    origin_ = static_cast<int>(position.generators().back());
    is_gap_.assign(origin_, 1);
    is_gap_.resize(origin_ + frobenius_ + multiplicity_ + 1);
    nodes_.push_back({(std::uint32_t{1} << (multiplicity_ - 1)) - 1});
    last_gaps_.push_back(0);
  }

  // Larger gaps go first, which puts every shape after those that contain it.
  void grow(Shape shape) {
    const std::uint32_t children = nodes_[shape].children;
    const auto first = static_cast<Shape>(nodes_.size());
    if (nodes_.size() + std::popcount(children) > most_shapes_) throw LimitReached(Limit::memory);
    nodes_[shape].first_child = first;
    for (std::uint32_t rest = children; rest != 0; rest ^= std::bit_floor(rest)) {
      const int offset = static_cast<int>(std::bit_width(rest));
      const int gap = last_gaps_[shape] + offset;
      last_gaps_.push_back(static_cast<std::uint16_t>(gap));
      const auto later = static_cast<std::uint32_t>(std::uint64_t{children} >> offset);
      nodes_.push_back(
          {later | std::uint32_t{becomes_removable(gap + multiplicity_)} << (multiplicity_ - 1)});
    }
    for (Shape child = first, end = static_cast<Shape>(nodes_.size()); child < end; ++child) {
      if (nodes_[child].children == 0) continue;
      is_gap_[origin_ + last_gaps_[child]] = 1;
      grow(child);
      is_gap_[origin_ + last_gaps_[child]] = 0;
    }
  }

  /// Returns false, and leaves it empty, if the automaton cannot hold the tree.
  template <class Automaton>
  bool fill(Automaton& automaton) const {
    bool fits = multiplicity_ <= Automaton::kLargestMultiplicity && frobenius_ <= Automaton::kLargestGap;
    if (fits) automaton.reserve(nodes_.size());
    for (std::size_t shape = 0; shape < nodes_.size() && fits; ++shape)
      fits = automaton.append(nodes_[shape].children, last_gaps_[shape], nodes_[shape].first_child);
    if (!fits) automaton = {};
    return fits;
  }

 private:
  // Removing a generator g can only make g + multiplicity a new one.
  bool becomes_removable(int number) const {
    if (number > frobenius_ || !even_part_.test(number)) return false;
    std::uint8_t is_generator = 1;
    for (const Number generator : other_generators_) is_generator &= is_gap_[origin_ + number - generator];
    return is_generator != 0;
  }

  struct Branching {
    std::uint32_t children = 0;
    Shape first_child = 0;
  };

  std::vector<Branching> nodes_;
  std::vector<std::uint16_t> last_gaps_;
  const Gaps& even_part_;
  int frobenius_;
  std::size_t most_shapes_;
  int multiplicity_ = 0;
  std::vector<Number> other_generators_;
  int origin_ = 0;
  std::vector<std::uint8_t> is_gap_;
};

ShapeTree::ShapeTree(const Gaps& even_part, std::size_t most_shapes) {
  Builder builder(even_part, std::min<std::size_t>(most_shapes, UINT32_MAX / 64));
  builder.grow(0);
  if (!builder.fill(small_) && !builder.fill(general_)) throw LimitReached(Limit::size);
}

std::vector<Shape> ShapeTree::parents() const {
  std::vector<Shape> result(size());
  with_automaton([&](const auto& automaton) {
    for (Shape shape = 0; shape < result.size(); ++shape) {
      Shape child = automaton.first_child(shape);
      for (std::uint32_t rest = automaton.children(shape); rest != 0; rest &= rest - 1)
        result[child++] = shape;
    }
  });
  return result;
}

// Let E have the multiplicity m, and e[i] be its least member congruent to i. A shape is given by its own
// least members w[i], with w[0] = 0 and w[j] <= w[i] + e[j - i] for all i and j. Whatever has been chosen for
// the first classes, the next has a range of choices, and none is a dead end. So the product of the ranges
// along a random walk estimates the count without bias (Knuth).
double estimate_shapes(const Gaps& even_part, int walks) {
  const int modulus = std::min((~even_part).above(0).lowest(), std::max(even_part.highest(), 0) + 1);
  const LeastMembers members = least_members_of(even_part, modulus);
  double sum = 0;
  // Each part has draws of its own, so that errors cancel in a sum over many.
  Word draws = hash_words(std::bit_cast<std::array<Word, sizeof(LeastMembers) / 8>>(members));
  for (int walk = 0; walk < walks; ++walk) {
    std::array<int, kLargestEvenMultiplicity> least{};
    double product = 1;
    for (int next = 1; next < modulus; ++next) {
      int low = next;
      int high = members[next];
      for (int earlier = 1; earlier < next; ++earlier) {
        low = std::max(low, least[earlier] - members[modulus + earlier - next]);
        high = std::min(high, least[earlier] + members[next - earlier]);
      }
      const int choices = (high - low) / modulus + 1;
      least[next] = low + modulus * static_cast<int>(mix(mix(++draws, 0), 0) % choices);
      product *= choices;
    }
    sum += product;
  }
  return sum / walks;
}

ShapeSpace::ShapeSpace(const Gaps& even_gaps, const ShapeTree& shape_tree)
    : gaps(even_gaps),
      tree(shape_tree),
      parents(tree.parents()),
      last_gaps(tree.size()),
      words((tree.size() + kWordBits - 1) / kWordBits),
      frobenius(std::max(gaps.highest(), 0)) {
  for (Shape shape = 0; shape < last_gaps.size(); ++shape) last_gaps[shape] = tree.last_gap(shape);
  for (Shape shape = 1; shape < parents.size(); ++shape) assert(parents[shape] < shape);
  assert(last_gaps.back() == frobenius && "the even part itself is the last shape");
}

}  // namespace sylver
