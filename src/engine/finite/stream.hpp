// The records of a sweep. They are only ever appended, in chunks, so the older chunks can lie in a file, and
// a checkpoint has only to add the new ones.
#pragma once

#include <list>
#include <mutex>
#include <unordered_map>

#include "base/budget/budget.hpp"
#include "base/machine/stable_vector.hpp"
#include "engine/finite/record.hpp"

namespace sylver::finite {

class Stream {
 public:
  /// An address is the number of a chunk and, in these low bits, a place in it. A descent reads a hundred
  /// chunks or so in turn, so with larger ones a small cache would not do.
  static constexpr int kPlaceBits = 14;
  static constexpr std::size_t kChunkBytes = 1 << kPlaceBits;

  explicit Stream(MemoryAccount& memory);

  // Any thread may call these.

  /// Makes a chunk with room for so many bytes, and returns its number. Throws LimitReached.
  std::size_t add_chunk(std::size_t bytes);
  /// Null if the chunk is in the file.
  std::uint8_t* in_memory(std::size_t chunk) const { return chunks_[chunk].bytes; }
  /// For a chunk in the file. Throws LimitReached if it is lost.
  void read_back(std::size_t chunk, std::vector<Word>& words) const;
  /// Whether it is time to spill().
  bool is_crowded() const { return can_spill_ && reservation_.bytes() > most_resident_bytes_; }
  /// What all threads together may keep of the chunks that they have read back.
  std::size_t cache_bytes() const;

  // These are for when no thread is reading or appending.

  /// Moves the older half of the chunks in memory to the file. Returns false if it could move none.
  /// It moves no more once the budget is over.
  bool spill(const Budget& budget);
  /// Whether chunks have been lost with the file.
  bool is_lost() const { return file_ && file_->is_lost(); }
  std::size_t chunk_count() const { return chunks_.size(); }
  std::uint64_t bytes() const { return bytes_; }
  void save_chunk(std::size_t chunk, StateOutput& out) const;
  void load_chunk(StateInput& in, const Budget& budget);

 private:
  struct Chunk {
    std::unique_ptr<Word[]> words;
    /// The same memory.
    std::uint8_t* bytes = nullptr;
    std::size_t word_count = 0;
    std::uint64_t offset_in_file = 0;
    Word checksum = 0;
  };

  std::size_t add_words(std::size_t count);

  Reservation reservation_;
  std::uint64_t most_resident_bytes_;
  bool can_spill_;
  std::mutex mutex_;
  StableVector<Chunk> chunks_;
  std::uint64_t bytes_ = 0;
  /// The chunks before this one are in the file.
  std::size_t first_resident_ = 0;
  std::unique_ptr<SpillFile> file_;
};

/// Reads records, for one thread. It keeps the chunks of the file that it has used last.
class StreamReader {
 public:
  StreamReader(const Stream& stream, MemoryAccount& memory, std::size_t cache_bytes)
      : stream_(stream), reservation_(memory), cache_bytes_(cache_bytes) {}

  /// Valid until the next call.
  RecordReader read(Address address) {
    const std::size_t chunk = address >> Stream::kPlaceBits;
    const std::uint8_t* bytes = stream_.in_memory(chunk);
    return {(bytes != nullptr ? bytes : fetch(chunk)) + address % Stream::kChunkBytes, address};
  }

 private:
  struct Cached {
    std::size_t chunk;
    std::vector<Word> words;
  };

  [[gnu::noinline]] const std::uint8_t* fetch(std::size_t chunk);

  const Stream& stream_;
  Reservation reservation_;
  std::size_t cache_bytes_;
  /// The last used first.
  std::list<Cached> cache_;
  std::unordered_map<std::size_t, std::list<Cached>::iterator> places_;
};

/// Appends records, for one thread, to a chunk of its own.
class StreamWriter {
 public:
  explicit StreamWriter(Stream& stream) : stream_(stream) {}

  Link add(int first, const Fork& fork) {
    const Address address = make_room(RecordWriter::kMostFixedBytes);
    return close_record(RecordWriter(at_).fork(first, fork, address));
  }
  Link add(int first, const Line& line) {
    make_room(RecordWriter::kMostFixedBytes);
    return close_record(RecordWriter(at_).line(first, line));
  }
  /// For a record that has been written elsewhere.
  Link add(std::span<const std::uint8_t> record);

  /// Leaves its chunk, so that the chunk may be saved or spilled.
  void close_chunk() { room_ = 0; }

 private:
  Address make_room(std::size_t bytes) {
    if (bytes > room_) open_chunk();
    return address_;
  }
  Link close_record(std::uint8_t* end) {
    const auto bytes = static_cast<std::size_t>(end - std::exchange(at_, end));
    room_ -= bytes;
    return Link::to_record(std::exchange(address_, address_ + bytes));
  }
  [[gnu::noinline]] void open_chunk();

  Stream& stream_;
  std::uint8_t* at_ = nullptr;
  Address address_ = 0;
  std::size_t room_ = 0;
};

}  // namespace sylver::finite
