// Where the engines put what does not fit in memory. A sweep has a file to itself. A sieve has records, which
// are also its checkpoint, and the head start of a later search.
//
// A record has a key, a short label and a long body. Any of them may be lost at any time, at the cost of time
// alone. Every function may be called from any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sylver {

/// A file that is only appended to, and that is gone once its owner is. It tells the user of its troubles.
class SpillFile {
 public:
  virtual ~SpillFile() = default;
  /// Returns where the words lie, or nothing if there is no room. When the disk itself is full, the file
  /// gives up all that it holds, since facts need the room more.
  virtual std::optional<std::uint64_t> append(std::span<const std::uint64_t> words) = 0;
  /// Returns false if they are lost. Threads may read side by side.
  virtual bool read(std::uint64_t offset, std::span<std::uint64_t> words) = 0;
  /// For words that were not read back as they were written. The file then counts as lost.
  virtual void report_damage() = 0;
  virtual bool is_lost() const = 0;
};

class Shelf {
 public:
  using Key = std::span<const std::uint64_t>;
  struct Record {
    std::vector<std::uint64_t> label;
    bool has_body = false;
    std::vector<std::uint64_t> body{};
  };
  struct NewRecord {
    Key key;
    std::span<const std::uint64_t> label;
    std::span<const std::uint64_t> body;
    /// Of two records with one key, that with more progress is found.
    std::uint64_t progress;
    /// Whether no later record is likely to replace it.
    bool is_final;
  };
  /// Asked of the records on a full shelf. The others lose their bodies.
  using IsNeeded = std::function<bool(Key)>;

  virtual ~Shelf() = default;

  /// Without its body, and without reading anything.
  virtual std::optional<Record> find(Key key) = 0;
  /// With its body. Absent if that is missing or damaged.
  virtual std::optional<Record> fetch(Key key) = 0;
  /// Returns false if there is no room.
  virtual bool put(const NewRecord& record, const IsNeeded& is_needed) = 0;
  /// Now and then, looks for what other processes have added.
  virtual void refresh() = 0;
  /// Null if the shelf has none to give.
  virtual std::unique_ptr<SpillFile> open_spill_file() { return nullptr; }
  /// What it holds on a file system that is itself in memory, which a cluster counts as the job's.
  virtual std::uint64_t bytes_in_memory() { return 0; }

  /// Whether it serves other searches too, so that everything is worth putting there at once.
  virtual bool is_shared() const = 0;
  virtual bool is_save_due() const = 0;
  /// Runs `save`, which puts all that is new, and starts the wait for the next.
  virtual void checkpoint(const std::function<void()>& save) = 0;
};

}  // namespace sylver
