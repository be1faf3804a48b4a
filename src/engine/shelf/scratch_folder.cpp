#include "engine/shelf/scratch_folder.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include "base/text/digest.hpp"
#include "base/text/strings.hpp"

namespace sylver {
namespace {

constexpr std::string_view kPrefix = "sieve-";
constexpr std::string_view kPrefixOfPacks = "pack-";

bool is_file_of(const std::filesystem::path& file, std::string_view prefix, const std::string& role) {
  return file.extension() == ".sieve" && file.filename().string().starts_with(std::string(prefix) + role);
}

}  // namespace

std::string ScratchFolder::stem_of(std::string_view computation) const {
  constexpr std::size_t kDigestLength = 24;
  return fmt::format("{}{}.{}.", kPrefix, options_.role,
                     replace_all(digest_of(computation), "-", "").substr(0, kDigestLength));
}

std::filesystem::path ScratchFolder::new_path(std::string_view stem) const {
  std::error_code shows_on_writing;
  std::filesystem::create_directories(options_.folder, shows_on_writing);
  std::random_device random;
  return options_.folder / fmt::format("{}{:08x}{:08x}.sieve", stem, random(), random());
}

void ScratchFolder::say_once(Trouble trouble, const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (said_.insert(trouble).second && options_.notice) options_.notice(message);
}

void ScratchFolder::read_folder() {
  if (std::exchange(has_read_folder_, true)) return;
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(options_.folder, error)) {
    if (is_file_of(file, kPrefixOfPacks, ""))
      say_once(
          Trouble::earlier_release,
          fmt::format("{} has the pack files of an earlier release, which may be deleted; what they hold "
                      "will be sieved again",
                      options_.folder.string()));
    if (!is_file_of(file, kPrefix, options_.role + ".")) continue;
    if (const std::uintmax_t bytes = file.file_size(error); !error) closed_[file.path().filename()] = bytes;
  }
  std::filesystem::path existing = std::filesystem::absolute(options_.folder);
  while (!exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  struct statfs kind {};
  is_in_memory_ =
      statfs(existing.c_str(), &kind) == 0 && (kind.f_type == TMPFS_MAGIC || kind.f_type == RAMFS_MAGIC);
  if (!options_.most_bytes)
    options_.most_bytes =
        space(existing, error).available / 2 + (closed_bytes() + options_.checkpoint_bytes) / 2;
  if (is_in_memory_) options_.most_bytes = std::min(*options_.most_bytes, options_.most_bytes_in_memory);
}

std::uint64_t ScratchFolder::closed_bytes() const {
  std::uint64_t sum = 0;
  for (const auto& [name, bytes] : closed_) sum += bytes;
  return sum;
}

void ScratchFolder::remove_closed(const std::string& stem) {
  std::erase_if(closed_, [&](const auto& file) {
    std::error_code is_gone;
    if (file.first.starts_with(stem)) std::filesystem::remove(options_.folder / file.first, is_gone);
    return file.first.starts_with(stem);
  });
}

bool ScratchFolder::claim(std::uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t most = options_.most_bytes.value();
  if (open_bytes_ + bytes > most) return false;
  while (!closed_.empty() && open_bytes_ + closed_bytes() + bytes > most)
    remove_closed(closed_.begin()->first.substr(0, stem_of("").size()));
  open_bytes_ += bytes;
  return true;
}

void ScratchFolder::give_way(const std::error_code& cause) {
  const std::lock_guard lock(mutex_);
  const bool is_full = cause.value() == ENOSPC || cause.value() == EDQUOT;
  options_.most_bytes = is_full ? std::min(options_.most_bytes.value(), open_bytes_ + closed_bytes()) / 2 : 0;
  if (is_full) remove_closed("");
}

bool ScratchFolder::has_checkpoint(std::string_view computation) {
  const std::lock_guard lock(mutex_);
  read_folder();
  return !closed_.empty() && closed_.contains(stem_of(computation) + "head.sieve");
}

std::uint64_t ScratchFolder::bytes_in_memory() {
  const std::lock_guard lock(mutex_);
  return is_in_memory_ ? open_bytes_ + closed_bytes() : 0;
}

void remove_scratch_files(const std::filesystem::path& folder, const std::string& role) {
  const std::string start = role == "whole" ? "" : role + ".";
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    if (is_file_of(file, kPrefix, start) || is_file_of(file, kPrefixOfPacks, start))
      std::filesystem::remove(file, ignored);
  }
  if (!is_symlink(folder, ignored)) std::filesystem::remove(folder, ignored);
}

}  // namespace sylver
