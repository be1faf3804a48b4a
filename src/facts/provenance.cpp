#include "facts/provenance.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "facts/fact_store.hpp"
#include "facts/lost_sources.hpp"

namespace sylver {
namespace {

std::filesystem::path folder_around(const std::filesystem::path& file) {
  return weakly_canonical(absolute(file)).parent_path();
}

}  // namespace

Provenance::Provenance(const std::filesystem::path& file, const Attributes& stored, Sources& sources) {
  std::vector<std::uint32_t> indices;
  for (Source& source : sources_in_lines(stored.text("sources"))) {
    if (source.name.empty()) source.name = "the job of " + file.string();
    add_to_table({indices.emplace_back(sources.index_of(source))});
  }
  if (indices.empty()) return;
  heeded_ = stored.integer("heeded");
  runs_[0] = {indices.front()};
  std::istringstream runs(stored.text("rests_on"));
  for (std::string run; std::getline(runs, run);) {
    std::istringstream numbers(run);
    std::int64_t first_row = 0;
    numbers >> first_row;
    SourceSet& of_run = runs_[first_row] = {indices.front()};
    for (std::size_t line = 0; numbers >> line;) {
      if (line >= indices.size())
        throw DamagedFile(file.string() + ": the file is damaged (a row rests on a source that it lacks)");
      add_sources(of_run, {indices[line]});
    }
  }
}

void Provenance::add_row(std::int64_t row, const SourceSet& sources) {
  const auto others = [](const SourceSet& all) {
    return std::span(all).subspan(!all.empty() && all.front() == Sources::kThisRun ? 1 : 0);
  };
  if (sources.empty() || std::ranges::equal(others(sources), others(runs_.rbegin()->second))) return;
  runs_[row] = sources;
  add_to_table(sources);
}

const SourceSet& Provenance::of_row(std::int64_t row) const {
  return std::prev(runs_.upper_bound(row))->second;
}

bool Provenance::is_discredited(const SourceSet& some, const Sources& sources) const {
  const auto is_old = [&](std::uint32_t index) { return may_have_lost_sources(sources[index]); };
  return sources.has_withdrawn(some) ||
         (std::ssize(sources.withdrawn()) > heeded_ && std::ranges::any_of(some, is_old));
}

Attributes Provenance::to_attributes(const Sources& sources) const {
  SourceSet all = of_table_;
  add_sources(all, {Sources::kThisRun});
  std::vector<Source> listed;
  for (const std::uint32_t index : all) listed.push_back(sources[index]);
  // Equal jobs give equal files, whatever their configurations are called.
  listed.front().name.clear();
  std::string runs;
  for (const auto& [first_row, of_run] : runs_) {
    runs += std::to_string(first_row);
    for (const std::uint32_t index : of_run) {
      if (index != Sources::kThisRun)
        runs += fmt::format(" {}", std::ranges::lower_bound(all, index) - all.begin());
    }
    runs += '\n';
  }
  return {
      {"sources", lines_of_sources(listed)}, {"rests_on", runs}, {"heeded", std::ssize(sources.withdrawn())}};
}

Attributes names_of_stores(const std::filesystem::path& file, const std::set<std::filesystem::path>& stores) {
  std::string lines;
  for (const std::filesystem::path& store : stores)
    lines += store.lexically_proximate(folder_around(file)).string() + "\n" + store.string() + "\n";
  return lines.empty() ? Attributes() : Attributes{{"stores", lines}};
}

std::set<std::filesystem::path> stores_named_in(const TableFileReader& file) {
  std::set<std::filesystem::path> stores;
  std::istringstream lines(file.attributes().text("stores"));
  for (std::string relative, whole; std::getline(lines, relative) && std::getline(lines, whole);) {
    const std::filesystem::path beside = (folder_around(file.path()) / relative).lexically_normal();
    std::error_code absent;
    if (is_directory(beside, absent)) stores.insert(beside);
    if (!is_directory(beside, absent) || std::filesystem::is_directory(whole, absent)) stores.insert(whole);
  }
  return stores;
}

std::set<std::string> withdrawals_in_any(const std::set<std::filesystem::path>& stores) {
  std::set<std::string> ids;
  for (const std::filesystem::path& store : stores) ids.merge(withdrawals_in(store));
  return ids;
}

std::optional<std::string> withdrawn_under(const TableFileReader& file, const TableInfo& table) {
  const std::set<std::string> withdrawn = withdrawals_in_any(stores_named_in(file));
  for (const Source& source : sources_in_lines(table.attributes.text("sources"))) {
    if (withdrawn.contains(source.id))
      return fmt::format("{} (source {})", source.name.empty() ? "its job" : source.name, source.id);
  }
  return std::nullopt;
}

void require_none_withdrawn(const TableFileReader& file, const TableInfo& table) {
  if (const std::optional<std::string> source = withdrawn_under(file, table)) {
    throw FileError(
        fmt::format("{}: the table {} rests on {}, which has been withdrawn. Run its job again, which "
                    "computes the rows that needed it",
                    file.path().string(), table.name, *source));
  }
}

}  // namespace sylver
