// An image follows one move x down the sweep's tree. While the walk is at the node of a position S, the image
// is at the place of S + x among the P-positions that are stored already. It is dropped as soon as no
// P-position is left below it.
#pragma once

#include "engine/finite/promises.hpp"
#include "engine/finite/stream.hpp"
#include "engine/finite/work_space.hpp"

namespace sylver::finite {

/// The P-positions of a bucket, unpacked. The keys follow it in memory.
struct KeyList {
  /// The open numbers, from `first` on.
  Window numbers;
  int first;
  std::uint32_t count;

  Key* keys() { return reinterpret_cast<Key*>(this + 1); }
  const Key* keys() const { return reinterpret_cast<const Key*>(this + 1); }
};

struct Image {
  /// What is left of a bucket: the keys that agree with the walk so far, and their bits that are still open.
  struct Range {
    const KeyList* list;
    std::uint32_t begin, count;
  };

  /// Its least open number. With `skips`, earlier ones are open too, but are gaps in all its P-positions.
  int next;
  int move;
  NodeKind kind;
  bool skips;
  Key open;
  union {
    Fork fork;
    /// What is left of it.
    Line line;
    Range range;
  };

  Image() {}  // NOLINT(modernize-use-equals-default): it is to stay uninitialised.
  std::span<const Key> keys() const { return {range.list->keys() + range.begin, range.count}; }
};

/// Moves images along. An image that goes on is written to `out`, which is advanced. Otherwise the returned
/// link says why not: all_n(), or only_p() if its move wins everywhere below, or a promise that is not kept.
///
/// Some steps are marked always_inline, since GCC would otherwise compile them apart, for the oldest
/// processors.
template <class Set>
class ImageStepper {
 public:
  ImageStepper(const Stream& stream, const Promises& promises, Reservation& reservation,
               std::size_t cache_bytes)
      : promises_(promises), reader_(stream, reservation.account(), cache_bytes), lists_(reservation) {}

  /// Holds the keys that images point to.
  StackArena& lists() { return lists_; }
  /// For a reader of many like positions: from now on it unpacks a bucket only once. Earlier lists are void.
  void start_remembering() {
    lists_.release_to({});
    remembered_.emplace();
    remembered_bytes_ = 0;
  }
  std::size_t remembered_bytes() const { return remembered_bytes_; }

  /// Starts an image at a link. With the move, `gaps` are those of the link's node.
  [[gnu::always_inline]] Link arrive(Link link, int move, const NodeGaps& gaps, Image*& out) {
    if (link.is_promise()) link = promises_.follow(link);
    if (!link.is_record()) return link;
    RecordReader record = reader_.read(link.target());
    Image& image = *out++;
    image.next = record.first();
    image.move = move;
    image.kind = record.kind();
    image.skips = link.skips();
    if (record.kind() == NodeKind::fork) {
      image.fork = record.fork();
    } else if (record.kind() == NodeKind::line) {
      image.line = record.line();
    } else {
      const KeyList* list = remembered_ ? recall(link, record, move, gaps) : unpack(record, move, gaps);
      image.range = {list, 0, list->count};
      image.open = static_cast<Key>(low_bits(list->numbers.count()));
    }
    return Link::all_n();
  }

  /// Makes the image's next number a gap or a member, which leaves the walk with `gaps`.
  template <bool IsGap>
  [[gnu::always_inline]] Link step(const Image& image, const NodeGaps& gaps, Image*& out) {
    if (image.kind == NodeKind::fork)
      return arrive(IsGap ? image.fork.gap : image.fork.member, image.move, gaps, out);
    if (image.kind == NodeKind::bucket) return step_in_bucket<IsGap>(image, gaps, out);
    if (IsGap != (image.line.gaps > 0)) return Link::all_n();
    if (!IsGap || image.line.length == 1) return Link::only_p();
    Image& next = *out++ = image;
    next.next += next.line.step;
    next.skips = false;
    --next.line.length;
    --next.line.gaps;
    return Link::all_n();
  }

  /// The same for all images, and any open number. `out` may be where the images are. It calls `on_end` with
  /// the move and the link of each that ends otherwise than all N, and gives up if that returns false.
  template <bool IsGap, class OnEnd>
  bool step_all(std::span<const Image> images, int number, const NodeGaps& before, const NodeGaps& after,
                Image*& out, OnEnd&& on_end) {
    for (const Image& image : images) {
      if (image.next == number) {
        const int move = image.move;
        if (const Link end = step<IsGap>(image, after, out); end != Link::all_n() && !on_end(move, end))
          return false;
      } else if (IsGap || !image.skips || !before.has_after(image.move, number)) {
        *out++ = image;
      }
    }
    return true;
  }

 private:
  [[gnu::always_inline]] const KeyList* unpack(RecordReader& record, int move, const NodeGaps& gaps) {
    const std::uint32_t count = record.key_count();
    auto* list = new (lists_.allocate(sizeof(KeyList) + (count + RecordReader::kSpareKeys) * sizeof(Key)))
        KeyList{gaps.window_after(move, record.first(), gaps.last()), record.first(), count};
    record.template keys<Set>(count, list->keys());
    return list;
  }

  [[gnu::noinline]] const KeyList*& remembered(Link link) { return (*remembered_)[link.target()]; }

  [[gnu::always_inline]] const KeyList* recall(Link link, RecordReader& record, int move,
                                               const NodeGaps& gaps) {
    const KeyList*& list = remembered(link);
    if (list == nullptr) {
      list = unpack(record, move, gaps);
      remembered_bytes_ += 2 * sizeof(KeyList) + list->count * sizeof(Key);
    }
    return list;
  }

  template <bool IsGap>
  [[gnu::always_inline]] Link step_in_bucket(const Image& image, const NodeGaps& gaps, Image*& out) {
    // The keys in which the number is a member come first. This search has no branch to mispredict.
    const std::span<const Key> keys = image.keys();
    const Key bit = Key{1} << highest_bit(image.open);
    std::uint32_t members = 0;
    for (std::uint32_t range = image.range.count; range > 1; range -= range / 2)
      members += (keys[members + range / 2 - 1] & bit) != 0 ? 0 : range / 2;
    members += (keys[members] & bit) == 0 ? 1 : 0;
    const std::uint32_t count = IsGap ? image.range.count - members : members;
    if (count == 0) return Link::all_n();

    const KeyList& list = *image.range.list;
    // After a member v, the number n stays open if n - v is a gap.
    const Key open = IsGap ? image.open ^ bit
                           : image.open & list.numbers.key_of<Set>(gaps.window_after(
                                              image.move, list.first - image.next, gaps.last() - image.next));
    if (open == 0) return Link::only_p();
    Image& next = *out++ = image;
    next.range = {&list, next.range.begin + (IsGap ? members : 0), count};
    next.open = open;
    next.next = list.first + list.numbers.offset_of<Set>(highest_bit(open));
    next.skips = false;
    return Link::all_n();
  }

  const Promises& promises_;
  StreamReader reader_;
  StackArena lists_;
  /// By address.
  std::optional<std::unordered_map<Address, const KeyList*>> remembered_;
  std::size_t remembered_bytes_ = 0;
};

}  // namespace sylver::finite
