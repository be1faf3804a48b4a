// Lists the P-positions of a sweep, in the order of its tree.
#include <stdexcept>

#include "engine/finite/sweep.hpp"
#include "engine/finite/sweep_tree.hpp"

namespace sylver {
namespace {

using namespace finite;

class PositionLister {
 public:
  PositionLister(const SweepTree& tree, const Budget& budget, const std::function<void(const Gaps&)>& visit)
      : tree_(tree),
        budget_(budget),
        reader_(tree.stream, unlimited_, tree.stream.cache_bytes() / 2),
        visit_(visit) {}

  /// `position` has the gaps up to `decided`.
  void list(Link link, const NodeGaps& gaps, int decided, Gaps position) {
    NodeGaps after = gaps;
    for (link = tree_.promises.follow(link); link.is_record(); link = tree_.promises.follow(link)) {
      if (++records_read_ % kRecordsBetweenChecks == 0) budget_.check();
      RecordReader record = reader_.read(link.target());
      const int first = record.first();
      for (int gap = gaps.next_above(decided); gap < first; gap = gaps.next_above(gap)) position.set(gap);
      if (record.kind() == NodeKind::bucket) return list_bucket(record, gaps, position);
      if (record.kind() == NodeKind::line) {
        const Line line = record.line();
        for (int index = 0; index < line.gaps; ++index) position.set(first + index * line.step);
        return visit_(position);
      }
      const Fork fork = record.fork();
      after.assign_after(gaps, first);
      list(fork.member, after, first, position);
      position.set(first);
      decided = first;
      link = fork.gap;
    }
    if (link.is_promise()) throw std::logic_error("an unfinished sweep was asked for its P-positions");
    if (link == Link::only_p()) visit_(position);
  }

 private:
  static constexpr std::uint64_t kRecordsBetweenChecks = 1024;

  void list_bucket(RecordReader& record, const NodeGaps& gaps, Gaps& position) {
    std::vector<int> numbers;
    gaps.window(record.first()).for_each_offset([&](int offset) {
      numbers.push_back(record.first() + offset);
    });
    const std::uint32_t count = record.key_count();
    keys_.resize(count + RecordReader::kSpareKeys);
    record.keys<Portable>(count, keys_.data());
    Key before = 0;
    for (const Key key : std::span(keys_).first(count)) {
      for (Key changed = key ^ std::exchange(before, key); changed != 0; changed &= changed - 1)
        position.flip(numbers[std::countr_zero(changed)]);
      visit_(position);
    }
  }

  const SweepTree& tree_;
  const Budget& budget_;
  std::uint64_t records_read_ = 0;
  MemoryAccount unlimited_;
  StreamReader reader_;
  const std::function<void(const Gaps&)>& visit_;
  std::vector<Key> keys_;
};

}  // namespace

void Sweep::for_each_p_position(const Budget& budget, const std::function<void(const Gaps&)>& visit) const {
  Gaps position = Gaps::with_width(tree_->top.last() + 1);
  position.set(1);
  PositionLister(*tree_, budget, visit).list(Link::to_promise(0), tree_->top, 1, std::move(position));
}

}  // namespace sylver
