#include "job/store/workspace.hpp"

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "table/atomic_file.hpp"

namespace sylver {
namespace {

bool is_ours(const std::string& name) {
  const auto starts_name = [&](const char* prefix) { return name.starts_with(prefix); };
  const std::array prefixes{"plan", "shard-", "table-", "rows-", "state-", "lock-", "scratch-"};
  return std::any_of(prefixes.begin(), prefixes.end(), starts_name);
}

}  // namespace

std::string name_of(const Shard& shard) { return fmt::format("shard-{}-of-{}", shard.index, shard.count); }

void SaveClock::time(const std::function<void()>& save) {
  const Clock::time_point start = Clock::now();
  save();
  const Clock::duration patience = interval_.count() == 0 ? Clock::duration(0) : 32 * (Clock::now() - start);
  due_ = Clock::now() + std::max<Clock::duration>(interval_, patience);
}

Workspace::Workspace(const Job& job, const JobOptions& options)
    : job_(job), options_(options), folder_(job.output.string() + ".work") {}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove(scratch_, ignored);
  if (lock_descriptor_ >= 0) close(lock_descriptor_);
}

std::vector<std::string> Workspace::names(std::string_view prefix) const {
  std::vector<std::string> found;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, absent)) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() == ".h5" && name.starts_with(prefix) && is_ours(name)) found.push_back(name);
  }
  std::sort(found.begin(), found.end());
  return found;
}

void Workspace::notice(const std::string& message) const {
  if (options_.notice) options_.notice(message);
}

// The lock only spares double work. Where the file system has no locks, unique temporary names keep us safe.
void Workspace::lock(const std::string& role) {
  const std::filesystem::path path = folder_ / ("lock-" + role);
  for (bool has_waited = false;; has_waited = true) {
    check_writable(path);
    lock_descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const bool is_held = flock(lock_descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (!is_held && errno != EWOULDBLOCK) return;
    if (is_held && exists(path)) break;
    close(std::exchange(lock_descriptor_, -1));
    if (!has_waited)
      notice(fmt::format("another process is working on {} in {}; waiting for it", role, folder_.string()));
    if (options_.stop.stop_requested()) throw Stopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  scratch_ = folder_ / ("scratch-" + role);
  std::error_code ignored;
  std::filesystem::remove_all(scratch_, ignored);
}

bool Workspace::is_locked_elsewhere(const std::string& role) const {
  const int descriptor = ::open((folder_ / ("lock-" + role)).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  return is_locked;
}

std::unique_ptr<TableFileReader> Workspace::open(const std::string& name, const FileFormat& format) const {
  if (!exists(file(name))) return nullptr;
  auto reader = std::make_unique<TableFileReader>(file(name), format);
  if (reader->attributes().text("job") != job_.identity) {
    throw ForeignFile(fmt::format(
        "{} belongs to a different job ({}); choose another --output, or --overwrite that job's work",
        file(name).string(), reader->attributes().text("configuration_name")));
  }
  reader->check();
  return reader;
}

std::unique_ptr<TableFileReader> Workspace::open_or_discard(const std::string& name,
                                                            const FileFormat& format) const {
  try {
    return open(name, format);
  } catch (const FileError& error) {
    notice(fmt::format("{}; its work will be done again", error.what()));
  } catch (const ForeignFile&) {
    if (!options_.overwrite) throw;
  }
  remove(name);
  return nullptr;
}

std::unique_ptr<TableFileWriter> Workspace::create(const std::string& name, const FileFormat& format) const {
  auto writer = std::make_unique<TableFileWriter>(file(name), format, scratch_);
  writer->set_attributes({{"job", job_.identity}, {"configuration_name", job_.configuration.name}});
  return writer;
}

std::unique_ptr<TableFileWriter> Workspace::create_output() const {
  auto writer = std::make_unique<TableFileWriter>(job_.output, kResultFormat, scratch_);
  writer->set_attributes({{"job", job_.identity},
                          {"configuration", job_.configuration.text},
                          {"limits", describe(job_.limits)}});
  return writer;
}

std::unique_ptr<TableFileWriter> Workspace::extend(const std::string& name,
                                                   const TableFileReader& start) const {
  return std::make_unique<TableFileWriter>(file(name), start, scratch_);
}

void Workspace::remove(const std::string& name) const {
  std::error_code ignored;
  std::filesystem::remove(file(name), ignored);
}

void Workspace::remove_all(std::string_view prefix) const {
  for (const std::string& name : names(prefix)) remove(name);
}

void Workspace::dissolve() {
  std::error_code ignored;
  remove_all();
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("lock-") || name.starts_with("scratch-"))
      std::filesystem::remove_all(entry.path(), ignored);
  }
  std::filesystem::remove(folder_, ignored);
}

void Workspace::check_output(bool create_folders) const {
  const auto check = [&](const std::string&) { check_writable(job_.output, create_folders); };
  job_.output_place ? job_.output_place->parse(check) : check("");
  if (!exists(job_.output) || options_.overwrite) return;
  const std::string advice = "; choose another --output, or --overwrite it";
  std::string identity;
  try {
    identity = TableFileReader(job_.output, kResultFormat).attributes().text("job");
  } catch (const std::runtime_error& error) {
    throw InputError(error.what() + advice);
  }
  if (identity != job_.identity) {
    throw InputError(job_.output.string() + " holds another job's result" + advice +
                     " (--reuse can take its rows over)");
  }
}

std::unique_ptr<TableFileReader> Workspace::open_output() const {
  check_output(false);
  if (!exists(job_.output) || options_.overwrite) return nullptr;
  try {
    auto reader = std::make_unique<TableFileReader>(job_.output, kResultFormat);
    reader->check();
    return reader;
  } catch (const FileError& error) {
    notice(fmt::format("{}; it will be made again", error.what()));
    return nullptr;
  }
}

}  // namespace sylver
