// Files in the scratch folder, as words with checksums. There is no mathematics here.
#pragma once

#include <filesystem>

#include "bits.hpp"

namespace check {

// It finds accidental damage, and is no defence against a forger. Passing one checksum as the seed of the
// next binds them in their order.
Word checksum(BitsView words, Word seed = 0);

// Every failure throws NotChecked.
class File {
 public:
  // With the flags of open(2).
  File(std::filesystem::path path, int flags);
  // A new file that has no name, and so vanishes with this process, however that ends.
  static File nameless_in(const std::filesystem::path& folder);
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  // Places count words. Reading gives false if the file ends too soon.
  bool read(Number place, std::span<Word> words) const;
  void write(Number place, BitsView words) const;
  // Returns when all that was written is on the disk.
  void flush() const;
  // Takes the file for this process. Gives false if another has it, or has removed it.
  bool lock() const;

 private:
  File(int descriptor, std::filesystem::path path);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace check
