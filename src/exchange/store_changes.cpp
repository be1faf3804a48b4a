#include "exchange/store_changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "facts/provenance.hpp"
#include "facts/record_set.hpp"
#include "facts/verdicts.hpp"
#include "job/rows/row_layout.hpp"
#include "job/rows/tally.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"
#include "sylver/version.hpp"
#include "table/seal.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

// Equal stores give equal results.
std::shared_ptr<Sources> sources_without(const std::set<std::string>& withdrawn) {
  return std::make_shared<Sources>(
      Source{source_id_of("sylver facts"), "sylver facts", std::string(version())}, withdrawn);
}

// A file may be named without its folder, but never with another.
bool is_named_by(const Source& source, const std::filesystem::path& name, bool exactly) {
  const std::filesystem::path own = source.name;
  std::error_code absent;
  if (source.id == name || own.lexically_normal() == name.lexically_normal()) return true;
  return !exactly && (name.has_parent_path() ? equivalent(own, name, absent) : own.filename() == name);
}

}  // namespace

OpenStore::OpenStore(const std::filesystem::path& folder, Notice notice)
    : store_(folder, std::move(notice)), facts_(sources_without(store_.survey())) {
  store_.read(facts_.sources(), [&](const FactRecord& record) { facts_.add(record.position, record.known); });
}

void add_to_store(const std::filesystem::path& folder, const Paths& files,
                  std::optional<std::chrono::milliseconds> time_limit, const SearchContext& context,
                  const Notice& notice) {
  FactStore store(folder, {});
  const std::set<std::string> withdrawn_before = store.survey();
  std::set<std::string> withdrawn = withdrawn_before;
  std::map<std::filesystem::path, FactStore> others;
  for (const std::filesystem::path& path : files) {
    if (is_store(path))
      withdrawn.merge(std::set(others.try_emplace(path, path, notice).first->second.survey()));
    withdrawn.merge(withdrawals_behind(path));
  }
  for (const std::string& id : withdrawn) {
    if (withdrawn_before.contains(id)) continue;
    store.withdraw(id);
    notice(fmt::format("the source {} is withdrawn where these facts come from, and so now here too", id));
  }

  FactBase facts(sources_without(withdrawn));
  RecordSet held;
  store.read(facts.sources(), [&](FactRecord record) {
    facts.add(record.position, record.known);
    held.add(std::move(record));
  });
  const std::size_t claims_before = facts.claims().size();
  std::int64_t new_facts = 0;
  std::vector<FactRecord> news;
  const auto take = [&](FactRecord record) {
    if (context.stop.stop_requested()) throw Stopped();
    new_facts += facts.add(record.position, record.known) ? 1 : 0;
    if (held.add(record)) news.push_back(std::move(record));
  };
  for (const std::filesystem::path& path : files) {
    context.progress("reading " + path.string(), std::nullopt);
    if (others.contains(path)) {
      others.at(path).read(facts.sources(), take);
    } else {
      std::ranges::for_each(import_file(path, {facts.sources(), time_limit, context, notice}), take);
    }
  }
  check_consistency(facts, context.stop);
  if (!news.empty()) store.write(facts.sources(), news);
  notice(
      fmt::format("added {} and {}", format_count(new_facts, "new fact"),
                  format_count(static_cast<std::int64_t>(facts.claims().size() - claims_before), "claim")));
}

std::vector<Source> withdraw_source(const std::filesystem::path& store, const std::string& source) {
  FactStore folder(store, {});
  const std::shared_ptr<Sources> all = sources_without(folder.survey());
  folder.read(*all, [](const FactRecord&) {});
  std::vector<Source> found;
  for (const bool exactly : {true, false}) {
    for (std::uint32_t index = Sources::kThisRun + 1; index < all->size(); ++index) {
      if (!all->has_withdrawn({index}) && is_named_by((*all)[index], source, exactly))
        found.push_back((*all)[index]);
    }
    if (!found.empty()) break;
  }
  if (found.empty())
    throw InputError(fmt::format("{} has no source {}; sylver facts {} lists them", store.string(),
                                 in_quotes(source), store.string()));
  for (const Source& some : found) {
    if (some.name != found.front().name)
      throw InputError(fmt::format("{} could be {} or {}; give the whole name, or the id", in_quotes(source),
                                   found.front().name, some.name));
  }
  for (const Source& some : found) folder.withdraw(some.id);
  return found;
}

void OpenStore::write_as_result(const std::filesystem::path& file) const {
  const RowLayout layout({.extras = {{"checked", ColumnType::boolean}}});
  const Settings settings{.search = {.moves = Moves::all}};
  Batch batch(layout.schema());
  Tally tally;
  Provenance provenance;
  facts_.for_each([&](const Generators& generators, const SourcedFact& known) {
    const Position position(generators);
    // Whatever a fact leaves open is still to be searched.
    const Verdict verdict = verdict_from(known.fact, position, settings.search, Limit::pending);
    layout.append(batch, {position, {Number{known.is_checked}}}, verdict);
    tally.count(verdict);
    provenance.add_row(tally.summary.rows++, known.sources);
  });
  Seal seal;
  seal.add(layout.schema(), batch);
  TableFileWriter writer(file, kResultFormat);
  writer.set_attributes(names_of_stores(file, {weakly_canonical(absolute(store_.folder()))}));
  writer.add_table("facts", layout.schema());
  writer.append(batch);
  for (const Attributes& attributes : {stamp_of(settings), tally.to_attributes(),
                                       provenance.to_attributes(facts_.sources()), seal.to_attributes()})
    writer.set_table_attributes(attributes);
  writer.commit();
}

}  // namespace sylver
