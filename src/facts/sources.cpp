#include "facts/sources.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/machine/hash.hpp"
#include "base/text/digest.hpp"
#include "base/text/strings.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

constexpr std::size_t kIdLength = 12;
constexpr std::string_view kUnconfirmed = "unconfirmed";

}  // namespace

Source new_run(std::string name) {
  std::random_device random;
  return {source_id_of(fmt::format("{} {}", random(), random())), std::move(name), std::string(version())};
}

std::string source_id_of(std::string_view text) {
  return replace_all(digest_of(text), "-", "").substr(0, kIdLength);
}

std::string source_id_of_file(const std::filesystem::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  std::uint64_t hash = 0;
  for (std::uint64_t word = 0; bytes; word = 0) {
    bytes.read(reinterpret_cast<char*>(&word), sizeof word);
    hash = mix(hash, word);
  }
  if (!bytes.eof()) throw FileError(file.string() + ": cannot be read");
  return source_id_of(std::to_string(hash));
}

std::string lines_of_sources(const std::vector<Source>& sources) {
  std::vector<std::string> lines;
  for (const Source& source : sources) {
    lines.push_back(fmt::format("{}\t{}\t{}\t{}", source.id, with_plain_spaces(source.name), source.release,
                                source.is_unconfirmed ? kUnconfirmed : ""));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::vector<Source> sources_in_lines(const std::string& lines) {
  std::vector<Source> sources;
  for (const std::string& line : lines.empty() ? std::vector<std::string>() : split(lines, '\n')) {
    std::vector<std::string> fields = split(line, '\t');
    fields.resize(4);
    // An id becomes part of a file name when its source is withdrawn.
    const bool is_plain = !fields[0].empty() && std::ranges::all_of(fields[0], is_name_character);
    sources.push_back(
        {is_plain ? fields[0] : source_id_of(fields[0]), fields[1], fields[2], fields[3] == kUnconfirmed});
  }
  return sources;
}

void add_sources(SourceSet& sources, const SourceSet& others) {
  if (std::ranges::includes(sources, others)) return;
  SourceSet all;
  std::ranges::set_union(sources, others, std::back_inserter(all));
  sources = std::move(all);
}

Withdrawn::Withdrawn(const Source& source)
    : Stopped(fmt::format("{} (source {}) has just been withdrawn, and the search may have relied on it",
                          source.name, source.id)) {}

Sources::Sources(Source run, std::set<std::string> withdrawn) : withdrawn_(std::move(withdrawn)) {
  run.id = unwithdrawn(run.id);
  index_of(run);
}

std::uint32_t Sources::index_of(const Source& source) {
  const auto [entry, is_new] = indices_.emplace(source.id, size());
  if (is_new) all_.push_back(source);
  all_[entry->second].is_unconfirmed |= source.is_unconfirmed;
  return entry->second;
}

std::string Sources::describe(const SourceSet& sources) const {
  std::vector<std::string> names;
  for (const std::uint32_t index : sources) {
    const Source& source = all_[index];
    names.push_back(index == kThisRun
                        ? "this run"
                        : fmt::format("{} (source {}{})", source.name, source.id,
                                      source.release.empty() ? "" : ", release " + source.release));
  }
  return names.empty() ? "a theorem" : fmt::format("{}", fmt::join(names, " with "));
}

bool Sources::has_unconfirmed(const SourceSet& sources) const {
  return std::ranges::any_of(sources, [&](std::uint32_t index) { return all_[index].is_unconfirmed; });
}

bool Sources::has_withdrawn(const SourceSet& sources) const {
  return !withdrawn_.empty() && std::ranges::any_of(sources, [&](std::uint32_t index) {
    return withdrawn_.contains(all_[index].id);
  });
}

void Sources::withdraw(const std::string& id) {
  if (withdrawn_.insert(id).second && indices_.contains(id)) throw Withdrawn(all_[indices_.at(id)]);
}

std::string Sources::unwithdrawn(std::string id) const {
  while (withdrawn_.contains(id)) id = source_id_of(id);
  return id;
}

}  // namespace sylver
