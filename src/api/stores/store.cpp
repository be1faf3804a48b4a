#include "sylver/store.hpp"

#include <fmt/format.h>

#include "api/notices.hpp"
#include "api/results.hpp"
#include "api/stores/import.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "facts/fact_store.hpp"
#include "facts/provenance.hpp"
#include "facts/record_set.hpp"
#include "facts/verdicts.hpp"
#include "job/rows/row_layout.hpp"
#include "job/rows/tally.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"
#include "search/resources.hpp"
#include "sylver/version.hpp"
#include "table/seal.hpp"
#include "table/write_apart.hpp"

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

const std::filesystem::path& existing(const std::filesystem::path& folder) {
  if (!is_directory(folder))
    throw InputError(folder.string() +
                     " is no store of facts; --add makes one, and so does --facts on a search");
  return folder;
}

void require_writable(const std::filesystem::path& folder) {
  if (!open_for_writing(folder)) throw InputError(folder.string() + " cannot be written");
}

/// A store with all its facts and claims read, and held against one another.
struct OpenStore {
  OpenStore(const std::filesystem::path& folder, const Notice& notice)
      : files(existing(folder), notice), facts(sources_without(files.survey())) {
    files.read(facts.sources(), [&](const FactRecord& record) { facts.add(record.position, record.known); });
    check_consistency(facts);
    for (const FallenClaim& claim : fallen_claims(facts)) notice(claim.message);
  }

  FactStore files;
  FactBase facts;
};

Additions add_to_store(const std::filesystem::path& folder, const Paths& files,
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
    Budget(context, std::nullopt).report("reading " + path.string());
    if (others.contains(path)) {
      others.at(path).read(facts.sources(), take);
    } else {
      std::ranges::for_each(import_file(path, {facts.sources(), time_limit, context, notice}), take);
    }
  }
  check_consistency(facts, context.stop);
  if (!news.empty()) store.write(facts.sources(), news);
  return {new_facts, static_cast<std::int64_t>(facts.claims().size() - claims_before)};
}

void write_facts(const OpenStore& store, const std::filesystem::path& file) {
  const RowLayout layout({.extras = {{"checked", ColumnType::boolean}}});
  const Settings settings{.search = {.moves = Moves::all}};
  Batch batch(layout.schema());
  Tally tally;
  Provenance provenance;
  store.facts.for_each([&](const Generators& generators, const SourcedFact& known) {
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
  writer.set_attributes(names_of_stores(file, {weakly_canonical(absolute(store.files.folder()))}));
  writer.add_table("facts", layout.schema());
  writer.append(batch);
  for (const Attributes& attributes : {stamp_of(settings), tally.to_attributes(),
                                       provenance.to_attributes(store.facts.sources()), seal.to_attributes()})
    writer.set_table_attributes(attributes);
  writer.commit();
}

}  // namespace

Store::Store(std::filesystem::path folder, const Notice& notice) : folder_(std::move(folder)) {
  notice_ = [warn = or_silent(notice),
             said = std::make_shared<std::set<std::string>>()](std::string_view message) {
    if (said->emplace(message).second) warn(message);
  };
}

Additions Store::add(const Paths& files, const Request& request) {
  require_writable(folder_);
  Additions added;
  with_resources(request,
                 [&](const SearchContext& context) {
                   added = add_to_store(folder_, files, request.search.time_limit, context, notice_);
                 },
                 {.starts_empty = true});
  return added;
}

std::vector<StoreSource> Store::withdraw(const std::string& source) {
  require_writable(existing(folder_));
  FactStore folder(folder_, {});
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
    throw InputError(fmt::format("{} has no source {}; sylver facts {} lists them", folder_.string(),
                                 in_quotes(source), folder_.string()));
  for (const Source& some : found) {
    if (some.name != found.front().name)
      throw InputError(fmt::format("{} could be {} or {}; give the whole name, or the id", in_quotes(source),
                                   found.front().name, some.name));
  }
  std::vector<StoreSource> withdrawn;
  for (const Source& some : found) {
    folder.withdraw(some.id);
    withdrawn.push_back({some.id, some.name, some.release});
  }
  return withdrawn;
}

std::size_t Store::compact() {
  require_writable(existing(folder_));
  OpenStore store(folder_, notice_);
  return store.files.compact(store.facts.sources());
}

StoreSummary Store::summary() {
  const OpenStore store(folder_, notice_);
  const Sources& sources = store.facts.sources();
  StoreSummary summary{.claims = std::ssize(store.facts.claims()),
                       .withdrawn = {sources.withdrawn().begin(), sources.withdrawn().end()}};
  std::vector<std::int64_t> facts(sources.size());
  std::vector<std::int64_t> claims(sources.size());
  store.facts.for_each([&](const Generators&, const SourcedFact& known) {
    const Outcome outcome = known.fact.outcome;
    ++(outcome == Outcome::P   ? summary.p_positions
       : outcome == Outcome::N ? summary.n_positions
                               : summary.open);
    summary.checked += known.is_checked ? 1 : 0;
    for (const std::uint32_t source : known.sources) ++facts[source];
  });
  for (const auto& [position, claim] : store.facts.claims()) {
    for (const std::uint32_t source : claim.sources) ++claims[source];
  }
  for (std::uint32_t index = Sources::kThisRun + 1; index < sources.size(); ++index) {
    if (!sources.has_withdrawn({index}))
      summary.sources.push_back(
          {sources[index].id, sources[index].name, sources[index].release, facts[index], claims[index]});
  }
  return summary;
}

void Store::write_result(const std::filesystem::path& file) {
  const OpenStore store(folder_, notice_);
  write_apart([&] { write_facts(store, file); });
}

// A store with an open position is no table that was cut short, so the caveats of a result are left out.
ResultTable Store::read(const TableQuery& query) {
  const AtomicFile passing(std::filesystem::temp_directory_path() / "facts.h5");
  write_result(passing.temporary());
  return read_result(passing.temporary(), query);
}

void Store::export_table(std::ostream& out, const TableQuery& query, const ExportOptions& options) {
  const AtomicFile passing(std::filesystem::temp_directory_path() / "facts.h5");
  write_result(passing.temporary());
  sylver::export_table(passing.temporary(), out, query, options);
}

}  // namespace sylver
