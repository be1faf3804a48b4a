#include "exchange/store_changes.hpp"

#include <fmt/format.h>

#include "facts/verdicts.hpp"
#include "job/rows/row_layout.hpp"
#include "job/rows/tally.hpp"
#include "job/store/stamps.hpp"
#include "machine/hash.hpp"
#include "search/consult.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

// The same contents get the same id, so adding a file twice adds nothing. After a withdrawal they get a new
// one.
std::string id_for(const FactFile& file, const FactStore& store) {
  std::uint64_t hash = mix(file.facts.size(), file.claims.size());
  for (const char letter : file.sources.front().name) hash = mix(hash, static_cast<unsigned char>(letter));
  for (const std::vector<FactRecord>* records : {&file.facts, &file.claims}) {
    for (const auto& [position, known] : *records) {
      for (const Number number : position) hash = mix(hash, number);
      for (const Number move : known.fact.winning_moves) hash = mix(hash, move);
      hash = mix(mix(hash, static_cast<int>(known.fact.outcome)), known.fact.decided_to);
    }
  }
  const auto id = [&] { return fmt::format("{:012x}", hash >> 16); };
  while (store.is_withdrawn(id())) hash = mix(hash, 1);
  return id();
}

void name_refuted_claims(const FactFile& file, const FactBase& facts, const FactStore::Notice& notice) {
  for (const auto& [generators, claim] : file.claims) {
    const Position position(generators);
    SourcedFact known;
    consult(position, facts, true, known);
    if (const std::optional<std::string> point = claim.fact.contradiction_with(known.fact)) {
      notice(fmt::format("{} and the facts disagree on {}: {}. The facts stand",
                         file.sources[claim.sources.front()].name, position.to_string(), *point));
    }
  }
}

}  // namespace

Added add_to_store(std::vector<FactFile> files, FactStore& store, FactBase& facts,
                   const FactStore::Notice& notice) {
  Added added;
  for (FactFile& file : files) {
    if (file.sources.size() == 1 && file.sources.front().id.empty())
      file.sources.front().id = id_for(file, store);
    const auto is_withdrawn = [&](const FactRecord& record) {
      return std::ranges::any_of(record.known.sources, [&](std::uint32_t index) {
        return store.is_withdrawn(file.sources[index].id);
      });
    };
    std::erase_if(file.facts, is_withdrawn);
    std::erase_if(file.claims, is_withdrawn);
    // What another store has withdrawn is left out of its files, but is not thereby withdrawn here.
    file.withdrawn.clear();
    const std::uint64_t revision = facts.revision();
    const std::size_t claims = facts.claims().size();
    add_contents(file, facts);
    added.facts += static_cast<std::int64_t>(facts.revision() - revision);
    added.claims += static_cast<std::int64_t>(facts.claims().size() - claims);
  }
  check_consistency(facts);
  for (const FactFile& file : files) {
    name_refuted_claims(file, facts, notice);
    if (!file.facts.empty() || !file.claims.empty()) store.write(file);
  }
  return added;
}

std::vector<Source> withdraw_source(const std::filesystem::path& store, const std::string& source,
                                    const FactStore::Notice& notice) {
  FactStore folder(store, notice);
  std::map<std::string, Source> found;
  for (const FactFile& file : folder.read_new_files()) {
    for (const Source& some : file.sources) {
      if (folder.is_withdrawn(some.id)) continue;
      if (some.id == source || some.name == source ||
          std::filesystem::path(some.name).filename() == std::filesystem::path(source).filename())
        found.emplace(some.id, some);
    }
  }
  if (found.empty())
    throw InputError(fmt::format("{} has no source {}; sylver facts {} lists them", store.string(),
                                 in_quotes(source), store.string()));
  // A file may be named without its folder, unless that could mean several.
  const auto is_exact = [&](const auto& entry) {
    return entry.second.id == source || entry.second.name == source;
  };
  if (std::ranges::any_of(found, is_exact)) std::erase_if(found, std::not_fn(is_exact));
  FactFile withdrawal;
  std::vector<Source> sources;
  for (const auto& [id, some] : found) {
    if (!sources.empty() && some.name != sources.front().name)
      throw InputError(fmt::format("{} could be {} or {}; give the whole name, or the id", in_quotes(source),
                                   sources.front().name, some.name));
    withdrawal.withdrawn.push_back(id);
    sources.push_back(some);
  }
  folder.write(withdrawal);
  return sources;
}

void write_as_result(const FactBase& facts, const std::filesystem::path& file) {
  const RowLayout layout({.extras = {{"checked", ColumnType::boolean}}});
  const Settings settings{.search = {.moves = Moves::all}};
  Batch batch(layout.schema());
  Tally tally;
  facts.for_each([&](const Generators& generators, const SourcedFact& known) {
    const Position position(generators);
    // Whatever a fact leaves open is still to be searched.
    const Verdict verdict = verdict_from(known.fact, position, settings.search, Limit::pending);
    layout.append(batch, {position, {Number{known.is_checked}}}, verdict);
    tally.count(verdict);
    ++tally.summary.rows;
  });
  TableFileWriter writer(file, kResultFormat);
  writer.add_table("facts", layout.schema());
  writer.append(batch);
  writer.set_table_attributes(stamp_of(settings));
  writer.set_table_attributes(tally.to_attributes());
  writer.commit();
}

}  // namespace sylver
