#include "facts/fact_store.hpp"

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "facts/lost_sources.hpp"
#include "facts/record_set.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

constexpr std::string_view kWithdrawalPrefix = "withdrawn-";

std::set<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw FileError(fmt::format("{}: cannot be read ({})", folder.string(), error.message()));
  std::set<std::filesystem::path> files(begin(entries), end(entries));
  // A hidden file is still being written.
  std::erase_if(files, [](const auto& path) { return path.filename().string().starts_with('.'); });
  return files;
}

std::optional<std::string> id_withdrawn_by(const std::filesystem::path& file) {
  const std::string name = file.stem();
  if (!name.starts_with(kWithdrawalPrefix) || file.extension() != ".h5") return std::nullopt;
  return name.substr(kWithdrawalPrefix.size());
}

// Release 1.2 kept withdrawals within files that look like any other: facts-TIME-RANDOM.h5.
bool may_hold_withdrawal(const std::filesystem::path& file) {
  const std::string name = file.filename();
  return name.starts_with("facts-0") && name.size() == std::size("facts-0123456789ab-01234567.h5") - 1;
}

}  // namespace

std::set<std::string> withdrawals_in(const std::filesystem::path& store) {
  std::set<std::string> ids;
  std::error_code unreachable;
  for (const auto& entry : std::filesystem::directory_iterator(store, unreachable)) {
    if (const std::optional<std::string> id = id_withdrawn_by(entry)) ids.insert(*id);
  }
  return ids;
}

bool open_for_writing(const std::filesystem::path& store) {
  if (store.empty()) throw InputError("the name of the store of facts is empty");
  std::error_code error;
  std::filesystem::create_directories(store, error);
  if (std::error_code absent; !is_directory(store, absent)) {
    throw InputError(exists(store, absent)
                         ? store.string() + ": a store of facts is a folder, and this is a file"
                         : fmt::format("the store {} cannot be made: {}", store.string(), error.message()));
  }
  return can_write_in(store);
}

std::set<std::filesystem::path> FactStore::list() const {
  std::error_code absent;
  if (!is_regular_file(folder_, absent)) return files_in(folder_);
  // One file of a store comes with the withdrawals beside it.
  std::set<std::filesystem::path> files = files_in(absolute(folder_).parent_path());
  std::erase_if(files, [](const auto& path) { return !id_withdrawn_by(path); });
  files.insert(folder_);
  return files;
}

// A file may vanish at any moment, when another process joins it to others. On NFS that shows as an error
// of the system, and then the file is found to be gone only by a second look.
bool FactStore::try_to_read(const std::filesystem::path& path,
                            const std::function<void(const FactFile&)>& read) {
  std::string fault;
  for (int tries = 0; tries < 2; ++tries) {
    try {
      read(FactFile(path));
      return true;
    } catch (const FileError& error) {
      fault = error.what();
    } catch (const TooManyFacts&) {
      throw;
    } catch (const InputError& error) {
      fault = error.what();
    }
    if (std::error_code error; !exists(symlink_status(path, error))) {
      files_.erase(path);
      return false;
    }
  }
  if (path == folder_) throw FileError(fault);
  if (may_hold_withdrawal(path)) {
    throw FileError(
        fault +
        ". It may hold a withdrawal, so the store cannot be trusted without it. Restore it; or move "
        "it away, and withdraw again what was withdrawn");
  }
  if (notice_) notice_(fault + "; it is skipped");
  files_[path].state = File::State::skipped;
  return false;
}

const std::set<std::string>& FactStore::survey() {
  // A listing can miss both the files that are being joined and the one that replaces them. The next does
  // not.
  for (bool has_news = true; has_news;) {
    has_news = false;
    const std::set<std::filesystem::path> listed = list();
    has_lost_files_ |=
        std::erase_if(files_, [&](const auto& file) { return !listed.contains(file.first); }) > 0;
    for (const std::filesystem::path& path : listed) {
      if (const std::optional<std::string> id = id_withdrawn_by(path)) {
        withdrawn_.insert(*id);
      } else if (files_.try_emplace(path).second) {
        has_news = true;
        try_to_read(path, [&](const FactFile& file) {
          for (const std::string& withdrawn : file.withdrawn()) withdrawn_.insert(withdrawn);
          std::ranges::move(file.sources(), std::back_inserter(surveyed_sources_));
        });
      }
    }
  }
  return withdrawn_;
}

// Returns those that could be read.
std::vector<std::filesystem::path> FactStore::read_files(std::vector<std::filesystem::path> paths,
                                                         Sources& sources,
                                                         const std::function<void(FactRecord)>& visit) {
  bool has_old_source = false;
  bool has_fallen_source = false;
  for (std::uint32_t index = 0; index < sources.size(); ++index) {
    has_old_source |= may_have_lost_sources(sources[index]);
    has_fallen_source |= is_discredited(sources, index);
  }
  const auto pass_on = [&](FactRecord record) {
    if (!sources.has_withdrawn(record.known.sources)) visit(std::move(record));
  };
  std::vector<FactRecord> held_back;
  std::erase_if(paths, [&](const std::filesystem::path& path) {
    return !try_to_read(path, [&](const FactFile& file) {
      const std::int64_t records = file.for_each(sources, [&](FactRecord record) {
        if (!has_old_source || !has_fallen_source) return pass_on(std::move(record));
        held_back.push_back(std::move(record));
      });
      files_[path] = {File::State::read, records, file.indices_in(sources)};
      std::ranges::sort(files_[path].sources);
    });
  });
  has_restored_sources_ |= restore_lost_sources(held_back, sources);
  for (FactRecord& record : held_back) pass_on(std::move(record));
  return paths;
}

void FactStore::read(Sources& sources, const std::function<void(FactRecord)>& visit) {
  for (bool has_missed_any = true; has_missed_any;) {
    for (const std::string& id : survey()) sources.withdraw(id);
    for (const Source& source : std::exchange(surveyed_sources_, {})) sources.index_of(source);
    std::vector<std::filesystem::path> paths;
    for (const auto& [path, file] : files_) {
      if (file.state == File::State::surveyed) paths.push_back(path);
    }
    has_missed_any = !paths.empty() && read_files(paths, sources, visit).size() < paths.size();
  }
}

void FactStore::add_file(const Sources& sources, std::span<const FactRecord> records,
                         const SourceSet& further) {
  // Names sort by age, so that files are read in the order in which they were written.
  const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  const std::filesystem::path path =
      folder_ / fmt::format("facts-v2-{:012x}-{:08x}.h5", now.count(), std::random_device()());
  try {
    write_fact_file(path, sources, records, further);
  } catch (const FileError&) {
    // A compaction on another node may have taken the unfinished file for that of a dead writer.
    write_fact_file(path, sources, records, further);
  }
  share_like_folder(path);
  files_[path] = {File::State::read, std::ssize(records)};
}

// Opening a file takes as long as reading a thousand records. With few small files, and large ones that are
// left alone, both a start and a save take a bounded time beyond that of the records themselves.
void FactStore::write(const Sources& sources, std::span<const FactRecord> records, const SourceSet& further) {
  constexpr std::int64_t kMostRecordsInSmallFile = 4096;
  constexpr std::size_t kMostSmallFiles = 6;
  add_file(sources, records, further);
  try {
    if (!has_restored_sources_) join(sources, kMostRecordsInSmallFile, kMostSmallFiles + 1);
  } catch (const FileError& error) {
    if (notice_) notice_(error.what());  // Nothing is lost.
  }
}

void FactStore::withdraw(const std::string& id) {
  const std::filesystem::path path = folder_ / fmt::format("{}{}.h5", kWithdrawalPrefix, id);
  if (exists(path)) return;
  write_fact_file(path, Sources(), {}, {}, id);
  share_like_folder(path);
  withdrawn_.insert(id);
}

std::size_t FactStore::join(const Sources& sources, std::int64_t most_records, std::size_t least_files) {
  std::vector<std::filesystem::path> paths;
  for (const auto& [path, file] : files_) {
    if (file.state == File::State::read && file.records <= most_records && can_remove(path))
      paths.push_back(path);
  }
  if (paths.size() < least_files) return 0;
  Sources all = sources;
  RecordSet records;
  paths = read_files(paths, all, [&](FactRecord record) { records.add(std::move(record)); });
  SourceSet listed;
  for (const std::filesystem::path& path : paths) add_sources(listed, files_.at(path).sources);
  std::erase_if(listed, [&](std::uint32_t index) { return all.has_withdrawn({index}); });
  // What is left out is left out for good, so every withdrawal that caused it must stand in this store.
  for (const std::string& id : sources.withdrawn()) withdraw(id);
  if (!listed.empty()) add_file(all, records.take_all(), listed);
  for (const std::filesystem::path& path : paths) {
    std::error_code left_for_later;
    if (std::filesystem::remove(path, left_for_later) || !left_for_later) files_.erase(path);
  }
  return paths.size();
}

std::size_t FactStore::compact(const Sources& sources) {
  remove_abandoned_temporaries(folder_);
  return join(sources, INT64_MAX, 1);
}

}  // namespace sylver
