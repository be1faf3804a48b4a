#include "table/atomic_file.hpp"

#include <csignal>
#include <fstream>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sylver {
namespace {

constexpr std::string_view kTemporaryPrefix = ".sylver-";

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code sync(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  const std::error_code error = fsync(descriptor) == 0 ? std::error_code() : last_error();
  close(descriptor);
  return error;
}

// The file that a chain of links names, even if there is none yet.
std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int kMostLinks = 40;  // As in Linux. A loop of links is reported by whatever then uses the path.
  std::error_code error;
  for (int links = 0; links < kMostLinks && is_symlink(path, error); ++links)
    path = path.parent_path() / read_symlink(path, error);
  return path;
}

std::uintmax_t device_of(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_dev : 0;
}

bool is_temporary(const std::filesystem::path& path) {
  const std::string name = path.filename();
  return name.starts_with(kTemporaryPrefix) && name.ends_with(".tmp");
}

bool has_dead_writer(const std::filesystem::path& temporary) {
  return kill(std::atoi(temporary.filename().c_str() + kTemporaryPrefix.size()), 0) != 0 && errno == ESRCH;
}

}  // namespace

NoRoom::NoRoom(const std::string& message, const std::filesystem::path& folder)
    : FailedWrite(message), device_(device_of(folder)) {}

bool NoRoom::is_on_disk_of(const std::filesystem::path& path) const { return device_of(path) == device_; }

AtomicFile::AtomicFile(std::filesystem::path target, const std::filesystem::path& scratch_folder)
    : target_(std::move(target)) {
  const std::filesystem::path folder =
      scratch_folder.empty() ? folder_of(behind_links(target_)) : scratch_folder;
  std::error_code reported_on_writing;
  std::filesystem::create_directories(folder, reported_on_writing);
  // Process numbers repeat across the nodes of a cluster.
  temporary_ = folder / fmt::format("{}{}-{:08x}.tmp", kTemporaryPrefix, getpid(), std::random_device()());
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::fail(const std::error_code& error, const std::string& what) const {
  const std::string message = target_.string() + ": " + what;
  if (error.value() == ENOSPC || error.value() == EDQUOT) throw NoRoom(message, folder_of(temporary_));
  throw FailedWrite(message);
}

void AtomicFile::require_success(const std::error_code& error) const {
  if (error) fail(error, "cannot be written: " + error.message());
}

void AtomicFile::require_room_for(std::uintmax_t bytes) const {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) require_success(last_error());
  const off_t size = lseek(descriptor, 0, SEEK_END);
  int cause = posix_fallocate(descriptor, size, static_cast<off_t>(bytes));
  if (ftruncate(descriptor, size) != 0) cause = errno;
  close(descriptor);
  // Some file systems cannot tell.
  if (cause != EINVAL && cause != EOPNOTSUPP) require_success({cause, std::generic_category()});
}

void AtomicFile::fill_from(const std::filesystem::path& source) const {
  std::error_code error;
  std::filesystem::copy_file(source, temporary_, error);
  require_success(error);
  std::filesystem::permissions(temporary_, std::filesystem::perms::owner_write,
                               std::filesystem::perm_options::add, error);
}

std::error_code AtomicFile::rename_to(const std::filesystem::path& destination) const {
  if (const std::error_code error = sync(temporary_)) return error;
  if (struct stat old{}; stat(destination.c_str(), &old) == 0) {
    // Only root may keep another's ownership, and some file systems have no modes at all.
    if (chown(temporary_.c_str(), old.st_uid, old.st_gid) != 0)
      std::ignore = chown(temporary_.c_str(), -1, old.st_gid);
    chmod(temporary_.c_str(), old.st_mode & ACCESSPERMS);
  }
  return rename(temporary_.c_str(), destination.c_str()) == 0 ? std::error_code() : last_error();
}

void AtomicFile::commit() {
  const std::filesystem::path destination = behind_links(target_);
  std::error_code error;
  std::filesystem::create_directories(folder_of(destination), error);
  error = rename_to(destination);
  if (error == std::errc::cross_device_link) {
    const AtomicFile beside(target_);
    beside.fill_from(temporary_);
    error = beside.rename_to(destination);
  }
  require_success(error);
  sync(folder_of(destination));  // Some file systems cannot, and the file is whole either way.
}

bool can_write_in(const std::filesystem::path& folder) {
  return faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS) == 0;
}

// In a folder with the sticky bit, such as /tmp, only its owner may remove a file.
bool can_remove(const std::filesystem::path& file) {
  struct stat of_folder {};
  struct stat of_file {};
  return stat(folder_of(file).c_str(), &of_folder) == 0 && lstat(file.c_str(), &of_file) == 0 &&
         ((of_folder.st_mode & S_ISVTX) == 0 || of_file.st_uid == geteuid());
}

void share_like_folder(const std::filesystem::path& file) {
  struct stat folder {};
  if (stat(folder_of(file).c_str(), &folder) != 0) return;
  std::ignore = chown(file.c_str(), -1, folder.st_gid);
  std::error_code no_modes_here;
  std::filesystem::permissions(file,
                               static_cast<std::filesystem::perms>(folder.st_mode & (S_IRGRP | S_IROTH)),
                               std::filesystem::perm_options::add, no_modes_here);
}

// A process on another node looks dead. It keeps its files open, and so loses nothing.
TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent)
    : path_(AtomicFile(parent / "x").temporary()) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    if (entry.is_directory(ignored) && is_temporary(entry.path()) && has_dead_writer(entry.path()))
      std::filesystem::remove_all(entry.path(), ignored);
  }
}

void remove_abandoned_temporaries(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (!is_temporary(entry.path())) continue;
    const auto silence = std::filesystem::file_time_type::clock::now() - entry.last_write_time(ignored);
    if (has_dead_writer(entry.path()) || silence > std::chrono::hours(1))
      std::filesystem::remove(entry.path(), ignored);
  }
}

std::filesystem::path set_aside(const std::filesystem::path& file, std::string_view tag) {
  const std::filesystem::path source = behind_links(file);
  std::filesystem::path aside = fmt::format("{}.{}", source.string(), tag);
  for (int number = 2; exists(symlink_status(aside)); ++number)
    aside = fmt::format("{}.{}-{}", source.string(), tag, number);
  if (rename(source.c_str(), aside.c_str()) == 0) return aside;
  if (errno == ENOENT) return {};
  throw FileError(fmt::format("{}: cannot be set aside: {}", file.string(), last_error().message()));
}

void check_writable(const std::filesystem::path& target, bool create_folders) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("{} cannot be written: {}", target.string(), cause));
  };
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(target, error);
  if (!target.has_filename() || is_directory(status)) refuse("it is a folder");
  if (exists(status) && !is_regular_file(status)) refuse("it is no ordinary file");
  if (error && error != std::errc::no_such_file_or_directory) refuse(error.message());

  std::filesystem::path folder = folder_of(behind_links(target));
  while (!create_folders && !exists(folder, error) && folder != folder_of(folder)) folder = folder_of(folder);
  std::filesystem::create_directories(folder, error);
  if (error) refuse(error.message());
  const AtomicFile trial(target, folder);
  if (!std::ofstream(trial.temporary())) refuse(last_error().message());
}

}  // namespace sylver
