// Q grows from the top down, a genus at a time. A reply that leads to a position already in Q is preferred,
// so Q is a part of all P-positions. Those are read from a sweep into a hash table, where a reply is tried in
// a few nanoseconds.
#include "proof/members.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "engine/tree/kernels.hpp"
#include "facts/fact_base.hpp"
#include "search/sweeps.hpp"

namespace sylver {
namespace {

/// The P-positions of a sweep, numbered in its order, in which neighbours are alike.
template <class Kernel>
class PPositions {
 public:
  using Key = typename Kernel::Key;
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  PPositions(const Kernel& kernel, const Sweep& sweep, const Budget& budget) : reservation_(budget.memory()) {
    const std::uint64_t count = sweep.counts().p_positions;
    if (count >= kNone) throw LimitReached(Limit::size);
    const std::size_t slots = std::bit_ceil(count + count / 2 + 1);
    reservation_.add(count * (kernel.key_bytes() + sizeof(Index) + 1) +
                     slots * (sizeof(Slot) + kFilterBitsPerSlot / 8));
    keys_.reserve(count);
    slots_.resize(slots);
    filter_.resize(std::max<std::size_t>(slots * kFilterBitsPerSlot / kWordBits, 1));
    sweep.for_each_p_position(budget, [&](const Gaps& gaps) { keys_.push_back(kernel.key_of(gaps)); });
    Kernel::InstructionSet::run([&] {
      for (Index index = 0; index < keys_.size(); ++index) {
        const Word hash = Kernel::hash(keys_[index]);
        slots_[place_of(keys_[index], hash)] = {index, check_of(hash)};
        filter_[hash & (filter_.size() - 1)] |= filter_bits_of(hash);
      }
    });
  }

  Index size() const { return keys_.size(); }
  const Key& operator[](Index index) const { return keys_[index]; }
  Index find(const Key& key) const {
    const Word hash = Kernel::hash(key);
    if ((filter_bits_of(hash) & ~filter_[hash & (filter_.size() - 1)]) != 0) return kNone;
    return slots_[place_of(key, hash)].index;
  }

 private:
  struct Slot {
    Index index = kNone;
    /// More bits of the hash, which spare most looks at a key.
    std::uint32_t check = 0;
  };

  static constexpr std::size_t kFilterBitsPerSlot = 8;

  static Word filter_bits_of(Word hash) { return Word{1} << (hash >> 58) | Word{1} << (hash >> 52 & 63); }
  static std::uint32_t check_of(Word hash) { return hash >> 32; }
  std::size_t place_of(const Key& key, Word hash) const {
    for (std::size_t place = hash;; ++place) {
      const Slot& slot = slots_[place &= slots_.size() - 1];
      if (slot.index == kNone || (slot.check == check_of(hash) && keys_[slot.index] == key)) return place;
    }
  }

  Reservation reservation_;
  std::vector<Key> keys_;
  std::vector<Slot> slots_;
  /// A Bloom filter, with two bits of one word for each key. Most positions that are looked up are N, and
  /// this says so from the cache, with a branch that is seldom mispredicted.
  std::vector<Word> filter_;
};

/// Adds to Q within the region of one sweep.
template <class Kernel>
class Closure {
 public:
  Closure(const RegionGaps& region, const Sweep& sweep, const Budget& budget,
          std::deque<StrategyEntry>& members, Reservation& for_members)
      : region_(region),
        kernel_(region.modulus, region.max_frobenius),
        p_positions_(kernel_, sweep, budget),
        budget_(budget),
        members_(members),
        for_members_(for_members),
        is_member_(p_positions_.size()),
        unanswered_(region.max_genus + 1) {}

  void add_roots() {
    for (const StrategyEntry& earlier : members_) {
      if (earlier.gaps.highest() > region_.max_frobenius) continue;
      const Gaps gaps = Gaps::copy_of(earlier.gaps, region_.hull.width());
      if (!gaps.is_subset_of(region_.hull)) continue;
      if (const Index index = p_positions_.find(kernel_.key_of(gaps)); index != kNone) is_member_[index] = 1;
    }
    for (const Gaps& root : region_.roots) {
      const Index index = p_positions_.find(kernel_.key_of(root));
      if (index == kNone) throw Contradiction("a sweep finds " + position_of(root).to_string() + " to be N");
      admit(index);
    }
    for (int genus = region_.max_genus; genus > 0; --genus) {
      budget_.report(fmt::format("choosing the replies of genus {}", genus));
      std::vector<Index> level = std::move(unanswered_[genus]);
      std::ranges::sort(level);
      for (std::size_t begin = 0; begin < level.size(); begin += kBlock)
        answer(std::span(level).subspan(begin, std::min(kBlock, level.size() - begin)), genus);
    }
  }

 private:
  using Key = typename Kernel::Key;
  using Index = typename PPositions<Kernel>::Index;
  static constexpr Index kNone = PPositions<Kernel>::kNone;
  /// A block sees what the blocks before it have added to Q. Its runs go side by side.
  static constexpr std::size_t kBlock = 1024;
  static constexpr std::size_t kRun = 128;

  /// What one thread keeps from member to member.
  struct Run {
    /// By move: its reply in the last member that had one.
    std::vector<int> replies;
    /// By move: the member for which that reply holds.
    std::vector<Index> answered_in;
    std::vector<int> moves{};
    std::vector<Index> reached{};
  };

  void admit(Index index) {
    if (std::exchange(is_member_[index], 1) == 0)
      unanswered_[Kernel::genus(p_positions_[index])].push_back(index);
  }

  void answer(std::span<const Index> block, int genus) {
    constexpr std::size_t kSmallAllocations = 48;
    for_members_.add(block.size() * (sizeof(StrategyEntry) + kSmallAllocations + region_.max_frobenius / 8 +
                                     genus * sizeof(std::int32_t)));
    const std::size_t first = members_.size();
    members_.resize(first + block.size());
    std::vector<std::vector<Index>> reached((block.size() + kRun - 1) / kRun);
    parallel_blocks(block.size(), kRun, [&](std::size_t begin, std::size_t end) {
      const std::size_t width = region_.max_frobenius + 1;
      Run run{std::vector<int>(width), std::vector<Index>(width, kNone)};
      for (std::size_t at = begin; at < end; ++at) {
        budget_.check();
        StrategyEntry& member = members_[first + at];
        member.gaps = narrowest(kernel_.gaps_of(p_positions_[block[at]]));
        run.moves.clear();
        member.gaps.above(1).for_each([&](int move) { run.moves.push_back(move); });
        Kernel::InstructionSet::run([&] { choose_replies(block[at], run); });
        member.replies.reserve(run.moves.size());
        for (const int move : run.moves) member.replies.push_back(run.replies[move]);
      }
      reached[begin / kRun] = std::move(run.reached);
    });
    for (const std::vector<Index>& some : reached) {
      for (const Index index : some) admit(index);
    }
  }

  // If y answers x then x answers y, with the same position reached. So one search serves two moves.
  void choose_replies(Index member, Run& run) const {
    for (std::size_t at = 0; at < run.moves.size(); ++at) {
      const int move = run.moves[at];
      if (run.answered_in[move] == member) continue;
      const int reply = reply_to(p_positions_[member], at, run);
      run.replies[move] = reply;
      if (std::exchange(run.answered_in[reply], member) != member) run.replies[reply] = move;
      run.answered_in[move] = member;
    }
  }

  // A number that is no longer legal leads to the position itself, which is N. So none has to be ruled out.
  int reply_to(const Key& member, std::size_t at, Run& run) const {
    const int frobenius = run.moves.back();
    const Key position = kernel_.play(member, run.moves[at], frobenius);
    int best = 0;
    Index reached = kNone;
    const auto leads_into_q = [&](int reply) {
      const Index index = p_positions_.find(kernel_.play(position, reply, frobenius));
      if (index == kNone || (is_member_[index] == 0 && best != 0 && best < reply)) return false;
      best = reply;
      reached = index;
      return is_member_[index] != 0;
    };
    if (const int last = run.replies[run.moves[at]]; last != 0 && leads_into_q(last)) return best;
    // The smaller moves have found their mates, so this one's is more likely a larger.
    for (std::size_t other = at + 1; other < run.moves.size(); ++other) {
      if (leads_into_q(run.moves[other])) return best;
    }
    for (std::size_t other = at; other-- > 0;) {
      if (leads_into_q(run.moves[other])) return best;
    }
    if (reached == kNone) throw std::logic_error("a move from a P-position has no reply");
    run.reached.push_back(reached);
    return best;
  }

  const RegionGaps& region_;
  Kernel kernel_;
  PPositions<Kernel> p_positions_;
  const Budget& budget_;
  std::deque<StrategyEntry>& members_;
  Reservation& for_members_;
  std::vector<std::uint8_t> is_member_;
  /// By genus.
  std::vector<std::vector<Index>> unanswered_;
};

}  // namespace

std::deque<StrategyEntry> members_for(std::vector<Position> roots, const SearchOptions& options,
                                      const SearchContext& context) {
  // Roots with one multiplicity share a sweep and a kernel. Small ones come first, so that others lean on
  // them.
  std::map<Number, Region> regions;
  for (Position& root : roots) regions[root.multiplicity()].roots.push_back(std::move(root));
  std::deque<StrategyEntry> members;
  Reservation for_members(context.memory);
  for (const auto& entry : regions) {
    const Budget budget(context, options.time_limit);
    const std::unique_ptr<Sweep> sweep =
        make_sweep(entry.second, std::nullopt, context.memory, options.portable);
    sweep->run(budget);
    const RegionGaps region = RegionGaps::of(entry.second, context.memory);
    with_kernel(region, {.portable = options.portable}, [&]<class Kernel>(std::type_identity<Kernel>) {
      Closure<Kernel>(region, *sweep, budget, members, for_members).add_roots();
    });
  }
  return members;
}

}  // namespace sylver
