// The files of a sieve. Its checkpoint is one more file, the head, which names the others that belong to it.
#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "base/machine/hash.hpp"
#include "base/text/quantities.hpp"
#include "engine/shelf/open_file.hpp"
#include "engine/shelf/scratch_folder.hpp"

namespace sylver {
namespace {

using Words = std::vector<std::uint64_t>;

/// A head starts with these 16 bytes, the checksum of the rest, and the number of files.
constexpr std::string_view kMark = "sylver sieve 1\n\n";
constexpr std::size_t kChecksumAt = kMark.size() / sizeof(std::uint64_t);
constexpr std::size_t kCountAt = kChecksumAt + 1;

}  // namespace

class ScratchFolder::FolderDrawer final : public Drawer {
 public:
  FolderDrawer(ScratchFolder& shelf, std::string stem)
      : shelf_(shelf), folder_(shelf.options_.folder), stem_(std::move(stem)) {}

  bool may_hold(std::uint64_t bytes) override;
  std::shared_ptr<DrawerFile> create() override;
  bool save(Checkpoint checkpoint) override;
  std::optional<Checkpoint> load() override;
  void discard() override { replace_checkpoint(nullptr, {}); }
  void report_damage() override {
    shelf_.say_once(
        Trouble::lost,
        fmt::format("a file in {} is damaged or gone; what it held will be sieved again", folder_.string()));
  }

  /// Counts the bytes as used. If the shelf cannot make room for them, this drawer gives up its checkpoint.
  bool claim(std::uint64_t bytes);
  bool succeeds(const std::error_code& error);

 private:
  std::shared_ptr<File> reopen(const std::string& name);
  std::optional<Checkpoint> read_head(File& head);
  void replace_checkpoint(std::shared_ptr<File> head, std::vector<std::shared_ptr<DrawerFile>> files);
  void say_full(const std::string& how);

  ScratchFolder& shelf_;
  std::filesystem::path folder_;
  std::string stem_;
  std::shared_ptr<File> head_;
  std::vector<std::shared_ptr<DrawerFile>> named_by_head_;
};

/// Its drawer outlives every write to it.
class ScratchFolder::File final : public DrawerFile {
 public:
  File(ScratchFolder& shelf, FolderDrawer& drawer, std::filesystem::path its_path, OpenFile::Mode mode,
       std::uint64_t its_bytes)
      : path(std::move(its_path)), file(path, mode), bytes(its_bytes), shelf_(shelf), drawer_(drawer) {}

  ~File() override {
    const std::lock_guard lock(shelf_.mutex_);
    shelf_.open_bytes_ -= bytes;
    std::error_code is_gone;
    if (is_kept) {
      shelf_.closed_[path.filename()] = bytes;
    } else if (!path.empty()) {
      std::filesystem::remove(path, is_gone);
    }
  }

  bool write(std::uint64_t offset, std::span<const std::uint64_t> words) override {
    return grow_to((offset + words.size()) * sizeof(std::uint64_t)) &&
           drawer_.succeeds(file.write(offset, words));
  }
  bool read(std::uint64_t offset, std::span<std::uint64_t> words) override {
    return file.read(offset, words);
  }
  void will_read(std::uint64_t offset, std::uint64_t count) override { file.will_read(offset, count); }

  /// The random part of its name.
  std::uint64_t number() const {
    return std::stoull(path.stem().extension().string().substr(1), nullptr, 16);
  }

  std::filesystem::path path;
  OpenFile file;
  std::uint64_t bytes;
  bool is_kept = false;

 private:
  bool grow_to(std::uint64_t size) {
    const std::lock_guard lock(shelf_.mutex_);
    if (size > bytes && !drawer_.claim(size - bytes)) return false;
    bytes = std::max(bytes, size);
    return true;
  }

  ScratchFolder& shelf_;
  FolderDrawer& drawer_;
};

void ScratchFolder::FolderDrawer::say_full(const std::string& how) {
  // After a failed write, the bound is no longer the user's.
  if (shelf_.said_.contains(Trouble::unwritable)) return;
  shelf_.say_once(Trouble::full,
                  fmt::format("{} {} {} ({}); the sieve goes on in memory, and saves less", folder_.string(),
                              how, format_bytes(static_cast<double>(shelf_.options_.most_bytes.value())),
                              shelf_.is_in_memory_ ? "it is itself in memory" : "raise --disk"));
}

bool ScratchFolder::FolderDrawer::may_hold(std::uint64_t bytes) {
  const std::lock_guard lock(shelf_.mutex_);
  if (bytes <= shelf_.options_.most_bytes.value()) return true;
  say_full(fmt::format("would need {}, and has", format_bytes(static_cast<double>(bytes))));
  return false;
}

bool ScratchFolder::FolderDrawer::claim(std::uint64_t bytes) {
  if (shelf_.claim(bytes)) return true;
  discard();
  if (shelf_.claim(bytes)) return true;
  say_full("is full at");
  return false;
}

bool ScratchFolder::FolderDrawer::succeeds(const std::error_code& error) {
  if (!error) return true;
  shelf_.say_once(Trouble::unwritable,
                  fmt::format("{} cannot be written ({}); the sieve goes on in memory, and saves less",
                              folder_.string(), error.message()));
  shelf_.give_way(error);
  if (error.value() == ENOSPC || error.value() == EDQUOT) discard();
  return false;
}

std::shared_ptr<DrawerFile> ScratchFolder::FolderDrawer::create() {
  return std::make_shared<File>(shelf_, *this, shelf_.new_path(stem_), OpenFile::Mode::create, 0);
}

bool ScratchFolder::FolderDrawer::save(Checkpoint checkpoint) {
  Words words(kCountAt);
  std::memcpy(words.data(), kMark.data(), kMark.size());
  words.push_back(checkpoint.files.size());
  for (const std::shared_ptr<DrawerFile>& file : checkpoint.files) {
    const auto& own = dynamic_cast<const File&>(*file);
    if (!own.is_kept && !succeeds(own.file.flush())) return false;
    words.push_back(own.number());
  }
  words.insert(words.end(), checkpoint.words.begin(), checkpoint.words.end());
  words[kChecksumAt] = checksum_of(std::span(words).subspan(kCountAt));

  auto head = std::static_pointer_cast<File>(create());
  if (!head->write(0, words) || !succeeds(head->file.flush())) return false;
  const std::lock_guard lock(shelf_.mutex_);
  const std::filesystem::path path = folder_ / (stem_ + "head.sieve");
  std::error_code error;
  std::filesystem::rename(head->path, path, error);
  // Someone has cleared the folder meanwhile. The next save makes the folder again.
  if (error) return false;
  head->path = path;
  if (head_) head_->path.clear();
  shelf_.closed_.erase(path.filename());
  replace_checkpoint(std::move(head), std::move(checkpoint.files));
  return true;
}

void ScratchFolder::FolderDrawer::replace_checkpoint(std::shared_ptr<File> head,
                                                     std::vector<std::shared_ptr<DrawerFile>> files) {
  const std::lock_guard lock(shelf_.mutex_);
  const auto keep = [&](bool is_kept) {
    if (head_) head_->is_kept = is_kept;
    for (const std::shared_ptr<DrawerFile>& file : named_by_head_)
      dynamic_cast<File&>(*file).is_kept = is_kept;
  };
  keep(false);
  head_ = std::move(head);
  named_by_head_ = std::move(files);
  keep(true);
  // These are what a kill has left, or belong to a checkpoint that is of no use.
  shelf_.remove_closed(stem_);
}

// A file that is gone cannot be read, which its user finds out as it would any other damage.
std::shared_ptr<ScratchFolder::File> ScratchFolder::FolderDrawer::reopen(const std::string& name) {
  const auto closed = shelf_.closed_.extract(name);
  const std::uint64_t bytes = closed ? closed.mapped() : 0;
  shelf_.open_bytes_ += bytes;
  return std::make_shared<File>(shelf_, *this, folder_ / name, OpenFile::Mode::read, bytes);
}

std::optional<Drawer::Checkpoint> ScratchFolder::FolderDrawer::read_head(File& head) {
  Words words(head.bytes / sizeof(std::uint64_t));
  if (words.size() <= kCountAt || !head.read(0, words) ||
      std::memcmp(words.data(), kMark.data(), kMark.size()) != 0 ||
      words[kChecksumAt] != checksum_of(std::span(words).subspan(kCountAt)) ||
      words[kCountAt] >= words.size() - kCountAt)
    return std::nullopt;
  const std::span<const std::uint64_t> rest = std::span(words).subspan(kCountAt + 1);
  Checkpoint checkpoint{{rest.begin() + static_cast<std::ptrdiff_t>(words[kCountAt]), rest.end()}, {}};
  for (const std::uint64_t number : rest.first(words[kCountAt]))
    checkpoint.files.push_back(reopen(fmt::format("{}{:016x}.sieve", stem_, number)));
  return checkpoint;
}

std::optional<Drawer::Checkpoint> ScratchFolder::FolderDrawer::load() {
  const std::lock_guard lock(shelf_.mutex_);
  const std::string name = stem_ + "head.sieve";
  const std::shared_ptr<File> head = shelf_.closed_.contains(name) ? reopen(name) : nullptr;
  std::optional<Checkpoint> checkpoint = head ? read_head(*head) : std::nullopt;
  if (head && !checkpoint) report_damage();
  checkpoint ? replace_checkpoint(head, checkpoint->files) : discard();
  return checkpoint;
}

std::unique_ptr<Drawer> ScratchFolder::open_drawer(std::string_view computation) {
  const std::lock_guard lock(mutex_);
  read_folder();
  return std::make_unique<FolderDrawer>(*this, stem_of(computation));
}

}  // namespace sylver
