// A shelf in a folder of pack files, pack-ROLE.RANDOM.sieve. A file for each part would bring a shared file
// system down, so each holds up to 256 MiB of them. A process appends only to files that it has made, and
// removes only those of its own role.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include "shelf/pack_file.hpp"

namespace sylver {

struct ShelfOptions {
  std::filesystem::path folder{};
  /// For the files of this role. By default, half of the room that the disk has.
  std::optional<std::uint64_t> most_bytes{};
  /// What the job's checkpoints take on this disk. That counts as room, so a resumed job has as much as it
  /// had.
  std::uint64_t checkpoint_bytes = 0;
  /// "whole" counts every file as its own.
  std::string role = "whole";
  /// Whether the files of other roles are read too, and everything is put there.
  bool is_shared = true;
  std::chrono::milliseconds save_every = std::chrono::minutes(1);
  /// Hears once of each kind of trouble.
  std::function<void(std::string_view message)> notice{};
};

class PackShelf final : public Shelf {
 public:
  /// Touches nothing yet.
  explicit PackShelf(ShelfOptions options) : options_(std::move(options)) {}

  std::optional<Record> find(Key key) override;
  std::optional<Record> fetch(Key key) override;
  bool put(const NewRecord& record, const IsNeeded& is_needed) override;
  void refresh() override;
  std::unique_ptr<SpillFile> open_spill_file() override;
  std::uint64_t bytes_in_memory() override;
  bool is_shared() const override { return options_.is_shared; }
  bool is_save_due() const override { return Clock::now() >= save_due_.load(); }
  void checkpoint(const std::function<void()>& save) override;

 private:
  using Clock = std::chrono::steady_clock;
  class Spill;
  struct Pack {
    std::filesystem::path path;
    bool is_own = false;
    bool is_made_here = false;
    /// As far as it has been read or written.
    std::uint64_t bytes = PackFile::kHeaderBytes;
    /// Those that the index names, or that are being written.
    std::size_t records = 0;
    /// While it is appended to.
    std::shared_ptr<PackFile> writer{};
  };
  struct Entry {
    std::shared_ptr<Pack> pack;
    PackedRecord place;
  };
  struct KeyOrder {
    using is_transparent = void;
    bool operator()(Key a, Key b) const { return std::ranges::lexicographical_compare(a, b); }
  };

  // These need the mutex.
  void read_folder();
  void enter(const std::shared_ptr<Pack>& pack, PackedRecord place);
  void release(const std::shared_ptr<Pack>& pack);
  void lose(const std::shared_ptr<Pack>& pack);
  Entry claim_room(std::uint64_t bytes, bool is_final);
  void seal(std::shared_ptr<Pack>& pack);
  bool make_room(std::uint64_t bytes, const IsNeeded& is_needed);
  void compact(const std::shared_ptr<Pack>& pack, const IsNeeded& is_needed);
  void give_back_half();
  std::uint64_t own_bytes() const;
  std::uint64_t most_pack_bytes() const;
  void say_once(bool& has_said, const std::string& message) const;

  ShelfOptions options_;
  std::mutex mutex_;
  std::optional<Clock::time_point> read_at_;
  std::map<std::filesystem::path, std::shared_ptr<Pack>> packs_;
  std::map<std::vector<std::uint64_t>, Entry, KeyOrder> index_;
  /// Records that will be replaced go into files of their own, which then empty.
  std::shared_ptr<Pack> for_final_;
  std::shared_ptr<Pack> for_passing_;
  /// After a refusal, it refuses at once for a while.
  std::atomic<Clock::time_point> refuses_until_{};
  std::atomic<Clock::time_point> save_due_ = Clock::now() + options_.save_every;
  /// In the spill files that are open.
  std::uint64_t spilled_bytes_ = 0;
  bool is_in_memory_ = false;
  bool has_said_no_spill_ = false;
  bool has_said_full_ = false;
  bool has_said_lost_ = false;
};

/// Removes the pack files of a role from a folder, and the folder if it is then empty.
void remove_packs(const std::filesystem::path& folder, const std::string& role);

}  // namespace sylver
