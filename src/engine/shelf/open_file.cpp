#include "engine/shelf/open_file.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace sylver {
namespace {

off_t bytes_of(std::uint64_t words) { return static_cast<off_t>(words * sizeof(std::uint64_t)); }

// One call of pread or pwrite may move only some of the bytes.
template <class Byte, class Move>
bool move_all(std::span<Byte> bytes, off_t offset, Move move) {
  while (!bytes.empty()) {
    const ssize_t count = move(bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
    offset += count;
  }
  return true;
}

}  // namespace

OpenFile::OpenFile(const std::filesystem::path& path, Mode mode)
    : descriptor_(
          open(path.c_str(), O_CLOEXEC | (mode == Mode::read ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL), 0666)),
      error_of_opening_(descriptor_ < 0 ? errno : 0, std::generic_category()) {}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::error_code OpenFile::write(std::uint64_t offset, std::span<const std::uint64_t> words) const {
  if (error_of_opening_) return error_of_opening_;
  errno = EIO;
  const bool is_written = move_all(std::as_bytes(words), bytes_of(offset),
                                   [&](auto... arguments) { return pwrite(descriptor_, arguments...); });
  return {is_written ? 0 : errno, std::generic_category()};
}

std::error_code OpenFile::flush() const {
  return {fdatasync(descriptor_) == 0 ? 0 : errno, std::generic_category()};
}

bool OpenFile::read(std::uint64_t offset, std::span<std::uint64_t> words) const {
  return move_all(std::as_writable_bytes(words), bytes_of(offset),
                  [&](auto... arguments) { return pread(descriptor_, arguments...); });
}

void OpenFile::will_read(std::uint64_t offset, std::uint64_t count) const {
  if (count > 0) posix_fadvise(descriptor_, bytes_of(offset), bytes_of(count), POSIX_FADV_WILLNEED);
}

}  // namespace sylver
