// What a sweep stores for a node of its tree, and how. docs/internals/files.md has the same layout, as part
// of a saved state.
#pragma once

#include <cstring>
#include <span>
#include <utility>

#include "engine/finite/node_gaps.hpp"

namespace sylver::finite {

/// Where a record starts in the stream.
using Address = std::uint64_t;

/// The P-positions below a node: a record, a promise of one, or one of two answers that need none.
class Link {
 public:
  /// Addresses below this stand for the two answers.
  static constexpr Address kFirstAddress = 2;

  /// Bit 0 is skips(), and bit 1 is is_promise(). The rest is the address, or the number of the promise.
  constexpr explicit Link(std::uint64_t bits) : bits_(bits) {}
  static constexpr Link all_n() { return Link(0); }
  /// The node has no open number, and its one position is P.
  static constexpr Link only_p() { return Link(4); }
  static Link to_record(Address address) { return Link(address << 2); }
  static Link to_promise(std::uint64_t number) { return Link(number << 2 | 2); }

  bool is_promise() const { return (bits_ & 2) != 0; }
  bool is_record() const { return !is_promise() && target() >= kFirstAddress; }
  std::uint64_t target() const { return bits_ >> 2; }
  std::uint64_t bits() const { return bits_; }

  /// Whether forks were left out on the way to the target, because their member branches are all N.
  bool skips() const { return (bits_ & 1) != 0; }
  Link skipping() const { return *this == all_n() ? *this : Link(bits_ | 1); }

  bool operator==(const Link&) const = default;

 private:
  std::uint64_t bits_;
};

enum class NodeKind : std::uint8_t { fork, line, bucket };

/// A node whose least open number is a member in one branch, and a gap in the other.
struct Fork {
  Link member, gap;
};

/// A node whose `length` open numbers are `step` apart. In its one P-position, the first `gaps` are gaps.
struct Line {
  int step, length, gaps;
};

/// An index for which the shuffle of AVX2 gives 0.
inline constexpr std::uint8_t kZeroByte = 128;

/// For the lengths of four packed differences, the shuffle that gives each of them four bytes.
inline constexpr auto kUnpacking = [] {
  std::array<std::array<std::uint8_t, 16>, 256> orders{};
  for (unsigned four_lengths = 0; four_lengths < orders.size(); ++four_lengths) {
    for (unsigned to = 0, from = 0; to < 16; ++to)
      orders[four_lengths][to] = to % 4 <= (four_lengths >> to / 4 * 2 & 3) ? from++ : kZeroByte;
  }
  return orders;
}();

/// Reads a record: a heading, and then the fields of its kind. Numbers have seven bits in each byte, the
/// lowest first, and the top bit is set in all bytes but the last.
class RecordReader {
 public:
  /// So many bytes after a record may be read, to no effect.
  static constexpr std::size_t kSlack = 16;
  /// keys() writes up to so many more than there are.
  static constexpr std::size_t kSpareKeys = 3;

  RecordReader(const std::uint8_t* bytes, Address address)
      : at_(bytes), address_(address), heading_(number()) {}

  NodeKind kind() const { return static_cast<NodeKind>(heading_ % 4); }
  /// The least open number.
  int first() const { return static_cast<int>(heading_ / 4); }

  Fork fork() { return {link(), link()}; }
  Line line() { return {static_cast<int>(number()), static_cast<int>(number()), static_cast<int>(number())}; }

  /// A bucket has a count, and then that many ascending keys.
  std::uint32_t key_count() { return static_cast<std::uint32_t>(number()); }
  template <class Set>
  [[gnu::always_inline]] void keys(std::uint32_t count, Key* keys) const {
    const std::span lengths(at_, (count + 3) / 4);
    const std::uint8_t* next = at_ + lengths.size();
    if constexpr (std::is_base_of_v<Portable, Set>) {
      Key key = 0;
      for (const unsigned four_lengths : lengths) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
          const int bytes = static_cast<int>(four_lengths >> 2 * i & 3) + 1;
          Key difference = 0;
          std::memcpy(&difference, next, sizeof(Key));
          next += bytes;
          key += static_cast<Key>(difference & low_bits(8 * bytes));
          *keys++ = key;
        }
      }
    } else {
      Bytes16 sums{};
      for (const unsigned four_lengths : lengths) {
        Bytes16 bytes;
        Bytes16 order;
        std::memcpy(&bytes, next, sizeof(bytes));
        std::memcpy(&order, kUnpacking[four_lengths].data(), sizeof(order));
        next += 4 + std::popcount(four_lengths) + std::popcount(four_lengths & 0xaa);
        sums = Set::running_sums(sums, Set::shuffle(bytes, order));
        std::memcpy(keys, &sums, sizeof(sums));
        keys += 4;
      }
    }
  }

 private:
  std::uint64_t number() {
    std::uint64_t value = *at_ & 127;
    for (int shift = 7; *at_++ >= 128; shift += 7) value |= std::uint64_t{*at_ & 127U} << shift;
    return value;
  }

  Link link() {
    const Link stored(number());
    return stored.is_record()
               ? Link(((stored.target() - Link::kFirstAddress) ^ address_) << 2 | (stored.bits() & 1))
               : stored;
  }

  const std::uint8_t* at_;
  Address address_;
  std::uint64_t heading_;
};

/// Writes a record. Each function returns where it ends.
class RecordWriter {
 public:
  /// Of a fork or a line, and of a bucket before its keys.
  static constexpr std::size_t kMostFixedBytes = 32;
  static std::size_t most_bucket_bytes(std::size_t keys) {
    return kMostFixedBytes + keys / 4 + keys * sizeof(Key);
  }

  explicit RecordWriter(std::uint8_t* bytes) : at_(bytes) {}

  /// A link to a record is stored as the exclusive or of the two addresses, which is mostly small.
  std::uint8_t* fork(int first, const Fork& fork, Address own) {
    heading(NodeKind::fork, first);
    for (const Link link : {fork.member, fork.gap}) {
      number(link.is_record() ? ((link.target() ^ own) + Link::kFirstAddress) << 2 | (link.bits() & 1)
                              : link.bits());
    }
    return at_;
  }

  std::uint8_t* line(int first, const Line& line) {
    heading(NodeKind::line, first);
    for (const int field : {line.step, line.length, line.gaps}) number(field);
    return at_;
  }

  /// Each key is stored as its difference from the one before, in 1 to 4 bytes. All those lengths come
  /// first, less one, in two bits each.
  std::uint8_t* bucket(int first, std::span<const Key> keys) {
    heading(NodeKind::bucket, first);
    number(keys.size());
    std::uint8_t* const lengths = at_;
    std::uint8_t* next = lengths + (keys.size() + 3) / 4;
    Key before = 0;
    unsigned four_lengths = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Key difference = keys[i] - std::exchange(before, keys[i]);
      const unsigned more_bytes = highest_bit(difference | 1) / 8;
      four_lengths = (i % 4 == 0 ? 0 : four_lengths) | more_bytes << i % 4 * 2;
      lengths[i / 4] = static_cast<std::uint8_t>(four_lengths);
      std::memcpy(next, &difference, sizeof(Key));
      next += more_bytes + 1;
    }
    return next;
  }

 private:
  void heading(NodeKind kind, int first) { number(4 * std::uint64_t{1} * first + static_cast<int>(kind)); }
  void number(std::uint64_t value) {
    for (; value >= 128; value /= 128) *at_++ = static_cast<std::uint8_t>(value | 128);
    *at_++ = static_cast<std::uint8_t>(value);
  }

  std::uint8_t* at_;
};

}  // namespace sylver::finite
