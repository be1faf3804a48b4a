#include "facts/fact_store.hpp"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "table/atomic_file.hpp"

namespace sylver {
namespace {

template <class NewIndex>
SourcedFact renumbered(SourcedFact known, NewIndex&& new_index) {
  for (std::uint32_t& source : known.sources) source = new_index(source);
  std::ranges::sort(known.sources);
  return known;
}

/// Gathers records from several lists of sources into one file.
class FileBuilder {
 public:
  void add(const FactRecord& record, const std::vector<Source>& sources, bool is_claim) {
    const auto new_index = [&](std::uint32_t index) {
      const auto [entry, is_new] = indices_.emplace(sources[index].id, contents.sources.size());
      if (is_new) contents.sources.push_back(sources[index]);
      return entry->second;
    };
    (is_claim ? contents.claims : contents.facts)
        .push_back({record.position, renumbered(record.known, new_index)});
  }

  FactFile contents;

 private:
  std::map<std::string, std::uint32_t> indices_;
};

// Of two records with the same sources, the later often says all that the earlier does.
void drop_superseded(std::vector<FactRecord>& records) {
  const auto key = [](const FactRecord& record) { return std::tie(record.position, record.known.sources); };
  std::ranges::stable_sort(records, {}, key);
  std::vector<FactRecord> kept;
  for (FactRecord& record : records) {
    if (kept.empty() || key(kept.back()) != key(record) ||
        kept.back().known.fact.contradiction_with(record.known.fact)) {
      kept.push_back(std::move(record));
    } else {
      kept.back().known.fact.absorb(record.known.fact);
      kept.back().known.is_checked |= record.known.is_checked;
    }
  }
  records = std::move(kept);
}

}  // namespace

std::vector<FactFile> FactStore::read_new_files() {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder_, error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw FileError(fmt::format("{}: cannot be read ({})", folder_.string(), error.message()));
  std::vector<FactFile> files;
  bool has_vanished = false;
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(entries), end(entries))) {
    // A hidden file is still being written.
    if (path.filename().string().starts_with('.') || !seen_.insert(path).second) continue;
    try {
      const FactFile& file = files.emplace_back(FactFile::read(path));
      withdrawn_.insert(file.withdrawn.begin(), file.withdrawn.end());
      intact_.push_back(path);
    } catch (const DamagedFile& damage) {
      if (notice_) notice_(fmt::format("{}; it is skipped", damage.what()));
    } catch (const InputError& foreign) {
      has_vanished |= !exists(path);
      if (notice_ && exists(path)) notice_(fmt::format("{}; it is skipped", foreign.what()));
    }
  }
  // The store has just been compacted into a file that the listing lacks.
  if (has_vanished) std::ranges::move(read_new_files(), std::back_inserter(files));

  for (FactFile& file : files) {
    const auto rests_on_withdrawn = [&](const FactRecord& record) {
      return std::ranges::any_of(record.known.sources,
                                 [&](std::uint32_t index) { return is_withdrawn(file.sources[index].id); });
    };
    if (withdrawn_.empty()) break;
    std::erase_if(file.facts, rests_on_withdrawn);
    std::erase_if(file.claims, rests_on_withdrawn);
  }
  return files;
}

void check_store(const std::filesystem::path& folder) {
  if (folder.empty()) throw InputError("the name of the store of facts is empty");
  std::error_code error;
  if (exists(folder, error) && !is_directory(folder, error))
    throw InputError(folder.string() + ": a store of facts is a folder, and this is a file");
  check_writable(folder / "facts.h5");
}

void add_contents(const FactFile& contents, FactBase& facts) {
  SourceSet indices;
  for (const Source& source : contents.sources) indices.push_back(facts.index_of(source));
  const auto new_index = [&](std::uint32_t index) { return indices[index]; };
  for (const FactRecord& record : contents.facts)
    facts.add(record.position, renumbered(record.known, new_index), true);
  for (const FactRecord& record : contents.claims)
    facts.add_claim(record.position, renumbered(record.known, new_index));
}

void FactStore::read_into(FactBase& facts) {
  for (const FactFile& file : read_new_files()) add_contents(file, facts);
}

void FactStore::write(const FactFile& contents) {
  // Names sort by age, so that files are read in the order in which they were written.
  const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  const std::filesystem::path path =
      folder_ / fmt::format("facts-{:012x}-{:08x}.h5", now.count(), std::random_device()());
  contents.write(path);
  seen_.insert(path);
}

void FactStore::write_news(FactBase& facts) {
  FileBuilder builder;
  for (const Generators& position : facts.unstored())
    builder.add({position, facts.at(position)}, facts.sources(), false);
  if (!builder.contents.facts.empty()) write(builder.contents);
  facts.mark_stored();
}

std::size_t FactStore::compact() {
  FactStore fresh(folder_, {});
  FileBuilder builder;
  for (const FactFile& file : fresh.read_new_files()) {
    for (const FactRecord& record : file.facts) builder.add(record, file.sources, false);
    for (const FactRecord& record : file.claims) builder.add(record, file.sources, true);
  }
  drop_superseded(builder.contents.facts);
  drop_superseded(builder.contents.claims);
  builder.contents.withdrawn.assign(fresh.withdrawn_.begin(), fresh.withdrawn_.end());
  if (fresh.intact_.empty()) return 0;
  write(builder.contents);
  for (const std::filesystem::path& path : fresh.intact_) std::filesystem::remove(path);
  return fresh.intact_.size();
}

}  // namespace sylver
