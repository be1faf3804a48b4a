// The two kinds of node at which a descent ends: lines and buckets.
#pragma once

#include "engine/finite/bucket.hpp"
#include "engine/finite/node.hpp"
#include "engine/finite/tasks.hpp"

namespace sylver::finite {

/// How far a descent has come.
struct Branch {
  /// The numbers up to this one are decided.
  int decided;
  /// How many are open.
  int open;
  /// How many more gaps the region's bound on the genus allows.
  int most_gaps;
};

/// The roots that have all the decided gaps as gaps. Empty if one of them has all the open numbers too, so
/// that no position below is outside the region for want of a root.
using RootList = std::vector<const NodeGaps*>;

/// Returns false if that leaves the region.
inline bool keep_roots_with_gap(RootList& roots, int gap) {
  if (roots.empty()) return true;
  std::erase_if(roots, [&](const NodeGaps* root) { return !root->has(gap); });
  return !roots.empty();
}

inline void drop_roots_if_one_has_all(RootList& roots, const NodeGaps& gaps, int decided) {
  if (std::ranges::any_of(roots, [&](const NodeGaps* root) { return gaps.is_within(*root, decided); }))
    roots.clear();
}

/// No image of its nodes may rest.
template <class Set>
class LeafSolver {
 public:
  LeafSolver(StreamWriter& writer, Reservation& reservation)
      : writer_(writer), reservation_(reservation), solver_(reservation) {}

  /// The open numbers are `step` apart, which is a member. So a position is known by how many of them are
  /// gaps, and a move leads from each to all that have fewer. Only the first that no image covers is P.
  Link solve_line(const Node& node, const RootList& roots, int first, int step, const Branch& branch,
                  SweepCounts& counts) {
    int all_n_from = std::min(branch.open, branch.most_gaps) + 1;
    // An image covers the position with as many gaps as its own, and all later ones if it has no member.
    // There is one more candidate than there are images, so some candidate has no image of its own.
    const int candidates = static_cast<int>(node.image_count) + 1;
    std::uint8_t* const is_covered = bytes_.reserve(candidates + 1, 0, reservation_);
    std::fill_n(is_covered, candidates, 0);
    for (const Image& image : node.waking_images()) {
      // Its move leaves the first part of the line open.
      const bool is_line = image.kind == NodeKind::line;
      const int length = is_line ? image.line.length : std::popcount(image.open);
      const int gaps = is_line ? image.line.gaps : std::popcount(image.open & image.keys().front());
      is_covered[std::min(gaps, candidates)] = 1;
      if (gaps == length) all_n_from = std::min(all_n_from, gaps);
    }
    const int gaps = static_cast<int>(std::find(is_covered, is_covered + candidates, 0) - is_covered);
    if (gaps >= all_n_from) return Link::all_n();

    const auto has_the_gaps = [&](const NodeGaps* root) {
      // If the step is a member of the root too, the last gap implies the others.
      const int least_index = root->has(step) ? 0 : std::max(gaps - 1, 0);
      for (int index = gaps - 1; index >= least_index; --index) {
        if (!root->has(first + index * step)) return false;
      }
      return true;
    };
    if (!roots.empty() && std::ranges::none_of(roots, has_the_gaps)) return Link::all_n();
    ++counts.p_positions;
    return writer_.add(first, Line{step, branch.open, gaps});
  }

  /// The open numbers fit a key and a window, and none is the sum of two others.
  Link solve_bucket(const Node& node, const RootList& roots, int first, const Branch& branch,
                    SweepCounts& counts) {
    const Window numbers = node.gaps.window(first);
    describe(solver_.bucket(), node.gaps, numbers, branch);
    describe_roots(solver_.bucket(), roots, numbers, first);

    std::size_t most_cubes = 0;
    for (const Image& image : node.waking_images())
      most_cubes += image.kind == NodeKind::line ? 1 : image.range.count;
    counts.cubes += most_cubes;
    Cube* end = solver_.room_for(most_cubes);
    for (const Image& image : node.waking_images()) end = add_cubes(image, node.gaps, numbers, first, end);

    const std::span<const Key> keys = solver_.solve(end);
    if (keys.empty()) return Link::all_n();
    counts.p_positions += keys.size();
    std::uint8_t* const record =
        bytes_.reserve(RecordWriter::most_bucket_bytes(keys.size()), 0, reservation_);
    return writer_.add({record, RecordWriter(record).bucket(first, keys)});
  }

 private:
  static void describe(Bucket& bucket, const NodeGaps& gaps, const Window& numbers, const Branch& branch) {
    bucket.bits = branch.open;
    bucket.most_gaps = branch.most_gaps;
    const auto all = static_cast<Key>(low_bits(branch.open));
    Key* eliminates = bucket.eliminates.data();
    // The member v eliminates n if n - v is a member.
    numbers.for_each_offset(
        [&](int offset) { *eliminates++ = ~numbers.key_of<Set>(gaps.window(-offset)) & all; });
  }

  // A root whose gaps are among those of another adds nothing.
  static void describe_roots(Bucket& bucket, const RootList& roots, const Window& numbers, int first) {
    bucket.roots.clear();
    for (const NodeGaps* root : roots) {
      const Key key = numbers.key_of<Set>(root->window(first));
      if (key == low_bits(bucket.bits)) return bucket.roots.clear();
      if (std::ranges::any_of(bucket.roots, [&](Key other) { return (key & ~other) == 0; })) continue;
      std::erase_if(bucket.roots, [&](Key other) { return (other & ~key) == 0; });
      bucket.roots.push_back(key);
    }
  }

  // Each P-position of the image gives the cube of the positions from which its move leads there.
  Cube* add_cubes(const Image& image, const NodeGaps& gaps, const Window& numbers, int first, Cube* end) {
    Window left = gaps.window_after(image.move, first, gaps.last());
    // The open numbers that the move leaves, as a key and spread.
    const Key own = numbers.key_of<Set>(left);
    const Word spread = Set::spread(own);
    if (image.kind == NodeKind::line) {
      // Only the first member is asked for: the others follow from it in the image, if not here.
      const Word members = low_bits(image.line.length - image.line.gaps);
      *end++ = Set::spread(own ^ Set::deposit(members, own)) |
               2 * Set::spread(Set::deposit(members ^ members / 2, own));
      return end;
    }

    using Lanes = typename Set::Lanes;
    constexpr std::size_t kLaneBytes = sizeof(Lanes);
    const std::span<const Key> keys = image.keys();
    const Key open = image.open;
    const typename Set::SpreadingMove to_own(open, own);
    // As cube_of(). The last round may read spare keys, and write spare cubes.
    const auto write_cubes = [&](Word twice_numbers, auto&& adjust) {
      for (std::size_t i = 0; i < keys.size(); i += kLaneBytes / sizeof(Cube)) {
        Lanes cubes;
        to_own.read(&keys[i], cubes);
        cubes = twice_numbers - cubes;
        adjust(&keys[i], cubes);
        std::memcpy(end + i, &cubes, sizeof(cubes));
      }
    };
    if (first + image.move > gaps.last()) {
      write_cubes(2 * spread, [](const Key* /*keys*/, Lanes& /*cubes*/) {});
    } else {
      // After so small a move x, a member n of the image makes n + x one. Here that may be a gap, so the cube
      // does not ask for it. `lower` has those n in the image's key, and `upper` those n + x in this
      // bucket's, where they are the largest numbers that the move leaves. Each n + x is first left out of
      // the cube, and then put back if its n is a gap.
      const Window above = gaps.window_after(image.move, first + image.move, gaps.last());
      for (int i = 0; i < Window::kWords; ++i) left.words[i] &= above.words[i];
      const auto lower = static_cast<Key>(Set::deposit(Set::extract(numbers.key_of<Set>(left), own), open));
      const auto upper = static_cast<Key>(Set::deposit(low_bits(std::popcount(lower)), own));
      const typename Set::SpreadingMove to_upper(lower, upper);
      write_cubes(2 * (spread - Set::spread(upper)), [&](const Key* some_keys, Lanes& cubes) {
        Lanes above_gaps;
        to_upper.read(some_keys, above_gaps);
        cubes += 2 * above_gaps;
      });
    }
    return keep_within_genus({end, keys.size()}, std::popcount(open));
  }

  // Drops the cubes that ask for more gaps than the region allows. Returns the end of the others.
  Cube* keep_within_genus(std::span<Cube> cubes, int numbers) {
    const int most_gaps = solver_.bucket().most_gaps;
    if (most_gaps >= numbers) return cubes.data() + cubes.size();
    Cube* end = cubes.data();
    for (const Cube cube : cubes) {
      *end = cube;
      end += std::popcount(cube & kGapBits) <= most_gaps ? 1 : 0;
    }
    return end;
  }

  StreamWriter& writer_;
  Reservation& reservation_;
  BucketSolver<Set> solver_;
  Buffer<std::uint8_t> bytes_;
};

}  // namespace sylver::finite
