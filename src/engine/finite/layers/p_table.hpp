// The P-positions of one genus, read-only once built.
//
//   hash --> bucket --> filter[bucket]            one word, three bits for each key: "absent" or "maybe"
//                   --> keys[starts[bucket] ...]  about four keys, compared in full: exact
//
// Nearly all look-ups fail, and touch only the filter, at two bytes a key.
#pragma once

#include <atomic>
#include <memory_resource>
#include <numeric>
#include <span>
#include <vector>

#include "machine/parallel.hpp"
#include "semigroup/bits.hpp"

namespace sylver {

/// The part of a PTable that every look-up reads.
struct Filter {
  static constexpr Word kEmpty = 0;
  const Word* words = &kEmpty;
  std::uint64_t buckets = 1;

  std::size_t bucket(Word hash) const { return (hash >> 32) * buckets >> 32; }

  static Word pattern(Word hash) {
    return Word{1} << (hash & 63) | Word{1} << (hash >> 6 & 63) | Word{1} << (hash >> 12 & 63);
  }
  static bool may_hold(Word word, Word hash) {
    return (word >> (hash & 63) & word >> (hash >> 6 & 63) & word >> (hash >> 12 & 63) & 1) != 0;
  }
};

template <class Kernel>
class PTable {
 public:
  using Key = typename Kernel::Key;
  static constexpr std::size_t kKeysPerBucket = 4;
  static constexpr std::size_t kMostKeys = UINT32_MAX;
  static constexpr std::size_t kOverheadPerKey = (sizeof(Word) + sizeof(std::uint32_t)) / kKeysPerBucket;

  /// Moves the `count` keys out of `parts`. Filters get memory of their own, to stay close together.
  PTable(std::vector<std::vector<Key>>& parts, std::size_t count, std::pmr::memory_resource& filter_memory,
         std::pmr::memory_resource& key_memory)
      : words_(count / kKeysPerBucket + 1, &filter_memory),
        starts_(words_.size() + 1, &key_memory),
        keys_(count, &key_memory) {
    constexpr auto kRelaxed = std::memory_order_relaxed;
    for_each_hashed(parts, [&](Key&, Word hash, std::size_t bucket) {
      std::atomic_ref(words_[bucket]).fetch_or(Filter::pattern(hash), kRelaxed);
      std::atomic_ref(starts_[bucket]).fetch_add(1, kRelaxed);
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for_each_hashed(parts, [&](Key& key, Word, std::size_t bucket) {
      keys_[std::atomic_ref(starts_[bucket]).fetch_sub(1, kRelaxed) - 1] = std::move(key);
    });
  }

  Filter filter() const { return {words_.data(), words_.size()}; }
  std::span<const Key> keys() const { return keys_; }

  /// Where the bucket of `hash` starts among keys(); the next word says where it ends.
  const std::uint32_t* start(Word hash) const { return &starts_[filter().bucket(hash)]; }

  bool holds(const Key& key, Word hash) const {
    const std::uint32_t* range = start(hash);
    bool found = false;
    for (std::uint32_t at = range[0]; at < range[1]; ++at) found |= keys_[at] == key;
    return found;
  }

 private:
  template <class Visit>
  void for_each_hashed(std::vector<std::vector<Key>>& parts, Visit&& visit) {
    parallel_for(parts.size(), [&](std::size_t part) {
      // Atomic updates wait for memory one at a time, unless it is on its way already.
      for (const Key& key : parts[part]) __builtin_prefetch(start(Kernel::hash(key)));
      for (Key& key : parts[part]) {
        const Word hash = Kernel::hash(key);
        visit(key, hash, filter().bucket(hash));
      }
    });
  }

  std::pmr::vector<Word> words_;
  std::pmr::vector<std::uint32_t> starts_;
  std::pmr::vector<Key> keys_;
};

}  // namespace sylver
