#pragma once

#include <filesystem>

#include "sylver/error.hpp"

namespace sylver {

/// The failure of a write because a disk, or a quota on it, is full.
class NoRoom : public FailedWrite {
 public:
  NoRoom(const std::string& message, const std::filesystem::path& folder);
  bool is_on_disk_of(const std::filesystem::path& path) const;

 private:
  std::uintmax_t device_;
};

/// A file that is written under a name unique to the process, and takes its real name only when it is
/// complete and on the disk. A kill at any instant leaves the old file or the new one.
///
/// If the target is a symbolic link, the file that it names is replaced. That file's mode and group are kept.
class AtomicFile {
 public:
  /// Makes the folder if need be. `scratch_folder` holds the file meanwhile.
  explicit AtomicFile(std::filesystem::path target, const std::filesystem::path& scratch_folder = {});
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const std::filesystem::path& target() const { return target_; }
  const std::filesystem::path& temporary() const { return temporary_; }

  // These throw FileError.
  /// Tries whether the temporary file could grow by so much, and leaves it as it is.
  void require_room_for(std::uintmax_t bytes) const;
  void fill_from(const std::filesystem::path& source) const;
  void commit();
  /// For a failure of the temporary file's writer. The message is the target's name, and then `what`.
  [[noreturn]] void fail(const std::error_code& error, const std::string& what) const;

 private:
  std::error_code rename_to(const std::filesystem::path& destination) const;
  void require_success(const std::error_code& error) const;

  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

/// A unique name for a temporary folder within `parent`. The user of the name makes the folder, and the
/// destructor removes it with all that it holds.
class TemporaryFolder {
 public:
  /// It also removes those that killed processes have left there.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Throws InputError unless an AtomicFile could replace `target`. With `create_folders` off, it changes
/// nothing.
void check_writable(const std::filesystem::path& target, bool create_folders = true);

/// Whether this process may make files in a folder.
bool can_write_in(const std::filesystem::path& folder);
/// Whether the file exists, and the sticky bit of its folder does not keep this process from removing it.
bool can_remove(const std::filesystem::path& file);

/// Lets all who may read its folder read a file, whatever the umask.
void share_like_folder(const std::filesystem::path& file);

/// Removes the temporary files of writers that are dead, or have been silent for an hour. A writer on another
/// node looks dead, and must then write again.
void remove_abandoned_temporaries(const std::filesystem::path& folder);

/// Renames a file to FILE.`tag`, or if that is taken to FILE.`tag`-2 and so on, and returns the new name. It
/// is empty if another process has moved the file first. Throws FileError.
std::filesystem::path set_aside(const std::filesystem::path& file, std::string_view tag);

}  // namespace sylver
