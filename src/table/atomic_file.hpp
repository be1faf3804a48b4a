#pragma once

#include <filesystem>

namespace sylver {

/// A file that is written under a name unique to the process, and takes its real name only when it is
/// complete and on the disk. A kill at any instant leaves the old file or the new one.
class AtomicFile {
 public:
  /// Makes the folder if need be. `scratch_folder`, on the same file system, holds the file meanwhile.
  explicit AtomicFile(std::filesystem::path target, const std::filesystem::path& scratch_folder = {});
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const std::filesystem::path& target() const { return target_; }
  const std::filesystem::path& temporary() const { return temporary_; }

  /// Throws FileError.
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

/// Throws InputError unless an AtomicFile could replace `target`. With `create_folders` off, it changes
/// nothing.
void check_writable(const std::filesystem::path& target, bool create_folders = true);

}  // namespace sylver
