#include "table/atomic_file.hpp"

#include <fstream>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "sylver/error.hpp"

namespace sylver {
namespace {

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

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path target, const std::filesystem::path& scratch_folder)
    : target_(std::move(target)) {
  const std::filesystem::path folder = scratch_folder.empty() ? folder_of(target_) : scratch_folder;
  std::error_code reported_on_writing;
  std::filesystem::create_directories(folder, reported_on_writing);
  // Process numbers repeat across the nodes of a cluster.
  temporary_ = folder / fmt::format(".sylver-{}-{:08x}.tmp", getpid(), std::random_device()());
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::commit() {
  std::error_code error = sync(temporary_);
  if (!error) std::filesystem::rename(temporary_, target_, error);
  if (error) throw FileError(fmt::format("{}: cannot be written: {}", target_.string(), error.message()));
  sync(folder_of(target_));  // Some file systems cannot, and the file is whole either way.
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

  std::filesystem::path folder = folder_of(target);
  while (!create_folders && !exists(folder, error) && folder != folder_of(folder)) folder = folder_of(folder);
  std::filesystem::create_directories(folder, error);
  if (error) refuse(error.message());
  const AtomicFile trial(target, folder);
  if (!std::ofstream(trial.temporary())) refuse(last_error().message());
}

}  // namespace sylver
