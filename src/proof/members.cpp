// Q grows from the top down, a genus at a time. A reply that leads to a position already in Q is preferred,
// and otherwise the least, which tends to reach a small position. So Q is a fraction of all P-positions.
#include "proof/members.hpp"

#include <stdexcept>
#include <unordered_set>

#include <fmt/format.h>

#include "engine/finite/layers/layers.hpp"
#include "machine/hash.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

class MemberSet {
 public:
  explicit MemberSet(MemoryAccount& memory) : reservation_(memory) {}

  bool holds(const Gaps& gaps) const { return index_.contains(gaps.words()); }

  /// Adds a P-position of the sweep's region, and all that its replies reach.
  void close_over(const Gaps& root, const Sweep& sweep, const Budget& budget) {
    unanswered_.assign(root.count() + 1, {});
    add(root);
    for (int genus = root.count(); genus > 0; --genus) {
      budget.report(fmt::format("choosing the replies of genus {}", genus));
      // A block sees what the blocks before it have added.
      constexpr std::size_t kBlock = 512;
      const std::span<Member* const> level = unanswered_[genus];
      for (std::size_t begin = 0; begin < level.size(); begin += kBlock)
        answer(level.subspan(begin, std::min(kBlock, level.size() - begin)), sweep, budget);
    }
  }

  std::deque<Member> take() { return std::move(members_); }

 private:
  using Words = std::span<const Word>;
  struct Hash {
    std::size_t operator()(Words words) const { return hash_words(words); }
  };
  struct Equal {
    bool operator()(Words a, Words b) const { return std::ranges::equal(a, b); }
  };

  void add(const Gaps& gaps) {
    if (holds(gaps)) return;
    constexpr std::size_t kSmallAllocations = 128;
    reservation_.add(sizeof(Member) + kSmallAllocations + gaps.words().size_bytes() +
                     gaps.count() * sizeof(std::int32_t));
    Member& member = members_.emplace_back(Member{gaps});
    index_.insert(member.gaps.words());
    unanswered_[gaps.count()].push_back(&member);
  }

  void answer(std::span<Member* const> block, const Sweep& sweep, const Budget& budget) {
    std::vector<std::vector<Gaps>> newcomers(block.size());
    parallel_for(block.size(), [&](std::size_t index) {
      budget.check();
      Member& member = *block[index];
      member.replies.reserve(member.gaps.count() - 1);
      member.gaps.above(1).for_each([&](int move) {
        const Gaps position = play(member.gaps, move, member.gaps.highest());
        member.replies.push_back(reply_in(position, sweep.winning_moves(position, budget), newcomers[index]));
      });
    });
    for (const std::vector<Gaps>& some : newcomers) {
      for (const Gaps& gaps : some) add(gaps);
    }
  }

  std::int32_t reply_in(const Gaps& position, const std::vector<Number>& winners,
                        std::vector<Gaps>& newcomers) const {
    if (winners.empty()) throw std::logic_error("a move from a P-position has no reply");
    const auto after = [&](Number move) {
      return narrowest(play(position, static_cast<int>(move), position.highest()));
    };
    for (const Number winner : winners) {
      if (holds(after(winner))) return static_cast<std::int32_t>(winner);
    }
    newcomers.push_back(after(winners.front()));
    return static_cast<std::int32_t>(winners.front());
  }

  Reservation reservation_;
  std::deque<Member> members_;
  std::unordered_set<Words, Hash, Equal> index_;
  /// By genus.
  std::vector<std::vector<Member*>> unanswered_;
};

}  // namespace

std::deque<Member> members_for(std::vector<Position> roots, const SearchOptions& options,
                               const SearchContext& context) {
  // Small roots first, so that the large ones can lean on them.
  std::stable_sort(roots.begin(), roots.end(),
                   [](const Position& a, const Position& b) { return a.genus() < b.genus(); });
  MemberSet members(context.memory);
  for (const Position& root : roots) {
    if (!fits_bitset(root)) throw LimitReached(Limit::size);
    const Gaps gaps = narrowest(gaps_of(root));
    if (members.holds(gaps)) continue;
    const Budget budget(context, options.time_limit);
    // The layered sweep is the quicker to list winning moves, which is most of the work here.
    const std::unique_ptr<Sweep> sweep = make_sweep({{root}}, context.memory, {.portable = options.portable});
    sweep->run(budget);
    members.close_over(gaps, *sweep, budget);
  }
  return members.take();
}

}  // namespace sylver
