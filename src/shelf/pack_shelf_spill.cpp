// The files into which sweeps spill. They lie beside the pack files, and share their room.
#include <random>

#include <fmt/format.h>

#include "shelf/pack_shelf.hpp"
#include "text/quantities.hpp"

namespace sylver {

class PackShelf::Spill final : public SpillFile {
 public:
  // The file has no name once it is open, so not even a kill leaves it behind.
  explicit Spill(PackShelf& shelf) : shelf_(shelf), folder_(shelf.options_.folder) {
    std::error_code reported_on_writing;
    std::filesystem::create_directories(folder_, reported_on_writing);
    std::random_device random;
    const std::filesystem::path path = folder_ / fmt::format("spill-{:08x}{:08x}", random(), random());
    file_.emplace(path, PackFile::Mode::create);
    std::filesystem::remove(path, reported_on_writing);
  }
  ~Spill() override { give_up(); }

  std::optional<std::uint64_t> append(std::span<const std::uint64_t> words) override {
    if (!file_ || !claim_room(words.size_bytes())) return std::nullopt;
    const std::uint64_t offset = PackFile::kHeaderBytes + bytes_ - words.size_bytes();
    if (file_->write(offset, {reinterpret_cast<const char*>(words.data()), words.size_bytes()}))
      return offset;

    const std::error_code cause(errno, std::generic_category());
    is_lost_ = offset > PackFile::kHeaderBytes;
    give_up();
    say(fmt::format("{} cannot be written ({}); {}", folder_.string(), cause.message(),
                    is_lost_ ? "the sweep stops, and gives its room back" : "the sweep goes on in memory"));
    return std::nullopt;
  }

  bool read(std::uint64_t offset, std::span<std::uint64_t> words) override {
    return file_ && file_->read(offset, {reinterpret_cast<char*>(words.data()), words.size_bytes()});
  }

  void report_damage() override {
    if (!is_lost_.exchange(true))
      say(fmt::format("what a sweep wrote in {} cannot be read back; the sweep stops", folder_.string()));
  }
  bool is_lost() const override { return is_lost_; }

 private:
  bool claim_room(std::uint64_t bytes) {
    const std::lock_guard lock(shelf_.mutex_);
    if (const std::uint64_t most = shelf_.options_.most_bytes.value(); shelf_.own_bytes() + bytes > most) {
      shelf_.say_once(shelf_.has_said_no_spill_,
                      fmt::format("{} is full at {} (raise --disk); the sweep goes on in memory",
                                  folder_.string(), format_bytes(static_cast<double>(most))));
      return false;
    }
    shelf_.spilled_bytes_ += bytes;
    bytes_ += bytes;
    return true;
  }

  void give_up() {
    file_.reset();
    const std::lock_guard lock(shelf_.mutex_);
    shelf_.spilled_bytes_ -= std::exchange(bytes_, 0);
  }

  void say(const std::string& message) {
    const std::lock_guard lock(shelf_.mutex_);
    shelf_.say_once(shelf_.has_said_no_spill_, message);
  }

  PackShelf& shelf_;
  std::filesystem::path folder_;
  std::optional<PackFile> file_;
  std::uint64_t bytes_ = 0;
  std::atomic<bool> is_lost_ = false;
};

std::unique_ptr<SpillFile> PackShelf::open_spill_file() {
  const std::lock_guard lock(mutex_);
  if (!read_at_) read_folder();
  if (!is_in_memory_) return std::make_unique<Spill>(*this);
  say_once(
      has_said_no_spill_,
      fmt::format("{} is itself in memory, so a sweep gains no room there; give --scratch a folder on a disk",
                  options_.folder.string()));
  return nullptr;
}

}  // namespace sylver
