#include "disk.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace check {

// Each mixing is one-to-one in both arguments, so a change of any one word changes the result.
Word checksum(BitsView words, Word seed) {
  const auto mix = [](Word sum, Word word) {
    constexpr Word golden_ratio = 0x9e3779b97f4a7c15;  // Its fraction, times 2^64, which is odd.
    const Word product = (sum ^ word) * golden_ratio;
    return product ^ product >> 32;
  };
  // Several running sums let the processor overlap its multiplications.
  std::array<Word, 8> sums{};
  std::size_t done = 0;
  for (; done + sums.size() <= words.size(); done += sums.size()) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] = mix(sums[k], words[done + k]);
  }
  Word sum = mix(~seed, words.size());
  for (const Word word : sums) sum = mix(sum, word);
  for (const Word word : words.subspan(done)) sum = mix(sum, word);
  return sum;
}

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_NOFOLLOW, S_IRUSR | S_IWUSR)) {
  if (descriptor_ < 0) fail();
}

File::File(int descriptor, std::filesystem::path path) : path_(std::move(path)), descriptor_(descriptor) {}

File File::nameless_in(const std::filesystem::path& folder) {
  std::string name = folder / "sylver-check-XXXXXX";
  File file(-1, folder);
  file.descriptor_ = mkstemp(name.data());
  if (file.descriptor_ < 0 || unlink(name.c_str()) != 0) file.fail();
  return file;
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::fail() const {
  const int error = errno;
  const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
  throw NotChecked(text(is_full ? "the scratch disk is full: " : "the scratch folder cannot be used: ",
                        path_.string(), ": ", std::generic_category().message(error)));
}

bool File::read(Number place, std::span<Word> words) const {
  const auto bytes = std::as_writable_bytes(words);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, place * sizeof(Word) + done);
    if (count == 0) return false;
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) done += count;
  }
  return true;
}

void File::write(Number place, BitsView words) const {
  const auto bytes = std::as_bytes(words);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, place * sizeof(Word) + done);
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) done += count;
  }
}

void File::flush() const {
  if (fsync(descriptor_) != 0) fail();
}

// Where the file system has no locks, every process gets the file.
bool File::lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail();
  return status.st_nlink > 0;
}

}  // namespace check
