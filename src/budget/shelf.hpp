// Where a sieve puts what does not fit in memory. The same records are its checkpoint, and the head start of
// a later search.
//
// A record has a key, a short label and a long body. Any of them may be lost at any time, at the cost of time
// alone. Every function may be called from any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace sylver {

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
  /// What it holds on a file system that is itself in memory, which a cluster counts as the job's.
  virtual std::uint64_t bytes_in_memory() { return 0; }

  /// Whether it serves other searches too, so that everything is worth putting there at once.
  virtual bool is_shared() const = 0;
  virtual bool is_save_due() const = 0;
  /// Runs `save`, which puts all that is new, and starts the wait for the next.
  virtual void checkpoint(const std::function<void()>& save) = 0;
};

}  // namespace sylver
