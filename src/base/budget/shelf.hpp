// Where the engines put what does not fit in memory. A sweep has one nameless file. A sieve has a drawer of
// files, some of which are also its checkpoint.
//
// Any file may be lost or damaged at any time, so its user keeps checksums. The shelf tells the user of the
// program of each kind of trouble, once. Every function may be called from any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sylver {

/// A file that is only appended to, and that is gone once its owner is.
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

/// A file of words in a drawer. It goes with its last owner, unless the drawer's checkpoint names it.
class DrawerFile {
 public:
  virtual ~DrawerFile() = default;
  /// Both return false on a failure. Offsets count words.
  virtual bool write(std::uint64_t offset, std::span<const std::uint64_t> words) = 0;
  virtual bool read(std::uint64_t offset, std::span<std::uint64_t> words) = 0;
  /// Has the system fetch these words meanwhile.
  virtual void will_read(std::uint64_t offset, std::uint64_t count) = 0;
};

/// The files of one computation.
class Drawer {
 public:
  struct Checkpoint {
    std::vector<std::uint64_t> words;
    std::vector<std::shared_ptr<DrawerFile>> files;
  };

  virtual ~Drawer() = default;
  /// Whether its files may take this much together.
  virtual bool may_hold(std::uint64_t bytes) = 0;
  /// Checkpoints make way if the room is short, this drawer's own last.
  virtual std::shared_ptr<DrawerFile> create() = 0;

  /// Replaces the checkpoint, once its files are on the disk. Returns false if that fails.
  virtual bool save(Checkpoint checkpoint) = 0;
  /// Its words are as they were saved. Its files may be damaged or gone.
  virtual std::optional<Checkpoint> load() = 0;
  virtual void discard() = 0;
  /// For words that were not read back as they were written.
  virtual void report_damage() = 0;
};

class Shelf {
 public:
  virtual ~Shelf() = default;

  /// Null if the shelf has none to give.
  virtual std::unique_ptr<SpillFile> open_spill_file() = 0;
  /// The name says what is computed, and in which version of its format.
  virtual std::unique_ptr<Drawer> open_drawer(std::string_view computation) = 0;
  virtual bool has_checkpoint(std::string_view computation) = 0;
  /// What it holds on a file system that is itself in memory, which a cluster counts as the job's.
  virtual std::uint64_t bytes_in_memory() = 0;

  virtual bool is_save_due() const = 0;
  /// Runs `save`, and starts the wait for the next.
  virtual void checkpoint(const std::function<void()>& save) = 0;
};

}  // namespace sylver
