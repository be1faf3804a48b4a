// The files into which sweeps spill.
#include <utility>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "engine/shelf/open_file.hpp"
#include "engine/shelf/scratch_folder.hpp"

namespace sylver {

class ScratchFolder::Spill final : public SpillFile {
 public:
  // The file has no name once it is open, so not even a kill leaves it behind.
  explicit Spill(ScratchFolder& shelf) : shelf_(shelf), folder_(shelf.options_.folder) {
    const std::filesystem::path path = shelf.new_path("spill-");
    file_.emplace(path, OpenFile::Mode::create);
    std::error_code reported_on_writing;
    std::filesystem::remove(path, reported_on_writing);
  }
  ~Spill() override { give_up(); }

  std::optional<std::uint64_t> append(std::span<const std::uint64_t> words) override {
    if (!file_) return std::nullopt;
    if (!shelf_.claim(words.size_bytes())) {
      say(fmt::format("{} is full at {} (raise --disk); the sweep goes on in memory", folder_,
                      format_bytes(static_cast<double>(shelf_.options_.most_bytes.value()))));
      return std::nullopt;
    }
    const std::uint64_t offset = std::exchange(words_, words_ + words.size());
    const std::error_code cause = file_->write(offset, words);
    if (!cause) return offset;

    is_lost_ = offset > 0;
    give_up();
    say(fmt::format("{} cannot be written ({}); {}", folder_, cause.message(),
                    is_lost_ ? "the sweep stops, and gives its room back" : "the sweep goes on in memory"));
    return std::nullopt;
  }

  bool read(std::uint64_t offset, std::span<std::uint64_t> words) override {
    return file_ && file_->read(offset, words);
  }

  void report_damage() override {
    if (!is_lost_.exchange(true))
      say(fmt::format("what a sweep wrote in {} cannot be read back; the sweep stops", folder_));
  }
  bool is_lost() const override { return is_lost_; }

 private:
  void give_up() {
    file_.reset();
    shelf_.open_bytes_ -= std::exchange(words_, 0) * sizeof(std::uint64_t);
  }
  void say(const std::string& message) { shelf_.say_once(Trouble::no_spill, message); }

  ScratchFolder& shelf_;
  std::string folder_;
  std::optional<OpenFile> file_;
  std::uint64_t words_ = 0;
  std::atomic<bool> is_lost_ = false;
};

std::unique_ptr<SpillFile> ScratchFolder::open_spill_file() {
  const std::lock_guard lock(mutex_);
  read_folder();
  if (!is_in_memory_) return std::make_unique<Spill>(*this);
  say_once(
      Trouble::no_spill,
      fmt::format("{} is itself in memory, so a sweep gains no room there; give --scratch a folder on a disk",
                  options_.folder.string()));
  return nullptr;
}

}  // namespace sylver
