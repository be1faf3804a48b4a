// The shelf as a folder on a disk. docs/internals/files.md names its files.
//
// A process writes only files that it has made, under names of its own, and keeps them open. So processes may
// share a folder: at worst one removes the checkpoint of another.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "base/budget/save_clock.hpp"
#include "base/budget/shelf.hpp"
#include "sylver/error.hpp"

namespace sylver {

struct ShelfOptions {
  std::filesystem::path folder{};
  /// For the files of this role. By default, half of the room that the disk has.
  std::optional<std::uint64_t> most_bytes{};
  /// The same, if the folder turns out to be in memory.
  std::uint64_t most_bytes_in_memory = UINT64_MAX;
  /// What the job's checkpoints take on this disk. That counts as room, so a resumed job has as much as it
  /// had.
  std::uint64_t checkpoint_bytes = 0;
  /// "whole", or a shard.
  std::string role = "whole";
  std::chrono::milliseconds save_every = std::chrono::minutes(1);
  /// Hears once of each kind of trouble.
  Notice notice{};
  /// A check must not find what others have sieved. With this it gets a folder of its own in a scratch
  /// folder.
  bool starts_empty = false;
};

class ScratchFolder : public Shelf {
 public:
  /// Touches nothing yet.
  explicit ScratchFolder(ShelfOptions options) : options_(std::move(options)) {}

  std::unique_ptr<SpillFile> open_spill_file() override;
  std::unique_ptr<Drawer> open_drawer(std::string_view computation) override;
  bool has_checkpoint(std::string_view computation) override;
  std::uint64_t bytes_in_memory() override;
  bool is_save_due() const override { return save_clock_.is_due(); }
  void checkpoint(const std::function<void()>& save) override { save_clock_.time(save); }

 private:
  class Spill;
  class FolderDrawer;
  class File;
  enum class Trouble : std::uint8_t { no_spill, full, unwritable, lost, earlier_release };

  /// With which the names of all files of a computation start.
  std::string stem_of(std::string_view computation) const;
  std::filesystem::path new_path(std::string_view stem) const;
  void say_once(Trouble trouble, const std::string& message);
  /// Counts the bytes as used, if there is room or closed drawers can make it.
  bool claim(std::uint64_t bytes);
  /// A quota does not show until it is reached, and then facts and rows need the room more than we do.
  void give_way(const std::error_code& cause);

  // These need the mutex.
  void read_folder();
  std::uint64_t closed_bytes() const;
  void remove_closed(const std::string& stem);

  ShelfOptions options_;
  std::recursive_mutex mutex_;
  bool has_read_folder_ = false;
  bool is_in_memory_ = false;
  /// The files of our role that are not open, with their sizes.
  std::map<std::string, std::uint64_t> closed_;
  std::atomic<std::uint64_t> open_bytes_ = 0;
  SaveClock save_clock_{options_.save_every};
  std::set<Trouble> said_;
};

/// Removes the sieves' files of a role from a folder, or with "whole" those of all roles; and the folder if
/// it is then empty.
void remove_scratch_files(const std::filesystem::path& folder, const std::string& role);

}  // namespace sylver
