#include "job/earlier_work.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "facts/lost_sources.hpp"
#include "job/definition/segments.hpp"
#include "job/rows/stored_facts.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"

namespace sylver {
namespace {

bool is_part(const std::string& name) { return name.find('.') != std::string::npos; }

// The rows of a workload, in the order of their generators.
class RowFinder {
 public:
  explicit RowFinder(const Workload& work) : work_(work) {}

  std::span<const std::uint32_t> rows_with(std::span<const Number> generators) {
    const auto generators_of = [&](std::uint32_t row) {
      return std::span(work_.positions[row].generators());
    };
    if (sorted_.empty())
      std::ranges::sort(sorted_ = work_.rows, std::ranges::lexicographical_compare, generators_of);
    const auto first =
        std::ranges::lower_bound(sorted_, generators, std::ranges::lexicographical_compare, generators_of);
    return {first, std::ranges::upper_bound(first, sorted_.end(), generators,
                                            std::ranges::lexicographical_compare, generators_of)};
  }

 private:
  const Workload& work_;
  Rows sorted_;
};

}  // namespace

std::string name_of_part(const TableDefinition& table, std::size_t segment) {
  return fmt::format("{}.{}", table.name, segment);
}

const TableInfo* find_finished_table(const TableDefinition& table, const TableFileReader& file) {
  if (file.attributes().integer("done", -1) != -1) return nullptr;
  return file.find(table.source.census ? table.counts_name() : table.name);
}

// Rows that name no sources may rest on any that their job's store had.
bool EarlierWork::doubts_unnamed_sources() const {
  bool is_any_discredited = !sources_.withdrawn().empty();
  for (std::uint32_t index = 0; index < sources_.size(); ++index)
    is_any_discredited |= is_discredited(sources_, index);
  return is_any_discredited;
}

void EarlierWork::add(StoredFile file, const std::optional<Source>& reused) {
  const bool is_output = !reused && file.path == workspace_.job().output;
  const auto doubt = [&](std::string_view cause) {
    workspace_.notice(fmt::format("{} {}, so its rows are computed again", file.path.string(), cause));
    doubts_output_ |= is_output;
  };
  const std::set<std::string>& withdrawn = sources_.withdrawn();
  if (reused ? withdrawn.contains(reused->id)
             : is_output && !withdrawn.empty() && withdrawn.contains(source_id_of_file(file.path)))
    return doubt("is withdrawn");
  if (file.is_edited) doubt("was changed after sylver wrote it");
  if (!file.names_sources && doubts_unnamed_sources())
    doubt("names no sources, and may rest on one that is withdrawn or unconfirmed");
  forget(file.path);
  files_.push_back(
      {std::move(file), !reused, reused ? std::optional(sources_.index_of(*reused)) : std::nullopt});
}

void EarlierWork::forget(const std::filesystem::path& file) {
  std::erase_if(files_, [&](const File& some) { return some.stored.path == file; });
}

void EarlierWork::add_checkpoints() {
  for (const std::string& name : workspace_.names("")) {
    if (!name.starts_with("rows-") && !name.starts_with("table-")) continue;
    try {
      if (const std::unique_ptr<TableFileReader> file = workspace_.open(name, kCheckpointFormat))
        add({*file, kCheckpointFormat});
    } catch (const std::runtime_error& error) {
      workspace_.notice(error.what());
    }
  }
}

EarlierWork::Trust EarlierWork::trust_in(const File& file, const TableInfo& stored,
                                         const SearchOptions& search) const {
  const Attributes& stamp = stored.attributes;
  if (!stamp.contains("sources") && doubts_unnamed_sources()) return Trust::none;
  if (file.stored.is_edited) return Trust::to_confirm;
  if (!file.is_own) return is_cross_check(search) ? Trust::to_confirm : Trust::believed;
  // A shard has held its rows against the earlier ones, and counts those that it had to keep.
  if (is_for_merge_ && is_part(stored.name)) return Trust::believed;
  return has_same_method(stamp, search) && stamp.integer("unconfirmed") == 0 ? Trust::believed
                                                                             : Trust::to_confirm_or_keep;
}

// A file is a source in itself if it comes from elsewhere, or names none.
SourceSet EarlierWork::sources_of(File& file, const TableInfo& stored) {
  if (file.is_own && stored.attributes.contains("sources")) return {};
  if (!file.source) {
    file.source = sources_.index_of(
        {source_id_of_file(file.stored.path), file.stored.path.string(), file.stored.release});
  }
  return {*file.source};
}

bool EarlierWork::is_sound(const std::filesystem::path& file, const TableInfo& stored) const {
  if (!stored.attributes.contains("sources"))
    return !doubts_unnamed_sources() && !may_have_inferred_counts(stored);
  const Provenance provenance(file, stored.attributes, sources_);
  return !provenance.is_discredited(provenance.of_table(), sources_);
}

void EarlierWork::for_each_finished(
    const TableDefinition& table,
    const std::function<void(const StoredFile&, const TableInfo&)>& visit) const {
  for (const File& file : files_) {
    if (!file.is_own || file.stored.is_edited ||
        !(file.stored.has(table.name) || file.stored.has(table.counts_name())))
      continue;
    const TableFileReader reader = file.stored.open();
    const TableInfo* finished = find_finished_table(table, reader);
    if (finished != nullptr && is_sound(reader.path(), *finished)) visit(file.stored, *finished);
  }
}

std::optional<StoredFile> EarlierWork::holder_of(const TableDefinition& table) const {
  std::optional<StoredFile> holder;
  for_each_finished(table, [&](const StoredFile& file, const TableInfo& stored) {
    const bool fits = stands(stored.attributes, table) && has_same_form(stored.attributes, table);
    if (fits && (!holder || file.path == workspace_.job().output)) holder = file;
  });
  return holder;
}

void EarlierWork::for_each_part(const TableDefinition& table,
                                const std::function<void(const Attributes&)>& visit) const {
  for (const File& file : files_) {
    std::optional<TableFileReader> reader;
    for (const std::string& name : file.stored.tables) {
      if (!file.is_own || !name.starts_with(table.name + ".")) continue;
      if (!reader) reader.emplace(file.stored.open());
      visit(reader->table(name).attributes);
    }
  }
}

Confirmation EarlierWork::recall(const TableDefinition& table, std::optional<std::size_t> segment,
                                 Workload& work) {
  const std::stop_token& stop = workspace_.options().stop;
  Confirmation confirmation;
  RowFinder finder(work);
  const auto take = [&](File& file, const TableFileReader& reader, const RowIndex::Block& block) {
    if (stop.stop_requested()) throw Stopped();
    const TableInfo& stored = reader.table(block.table);
    const Trust trust = trust_in(file, stored, work.options);
    if (trust == Trust::none || block.start >= stored.rows) return;
    const bool limits_stand =
        file.is_own && (is_for_merge_ || !has_raised_limit(stored.attributes, table.settings));
    const StoredFacts facts(reader.path(), stored, sources_, sources_of(file, stored));
    const Batch batch = reader.read(stored, block.start, block.rows);
    // A family may repeat a position thousands of times.
    std::vector<bool> is_taken(work.positions.size());
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const std::uint32_t> matches = finder.rows_with(facts.generators(batch, row));
      if (matches.empty() || is_taken[matches.front()]) continue;
      const auto found = facts.fact(work.positions[matches.front()], batch, block.start, row);
      if (!found) continue;
      const auto& [known, limit] = *found;
      is_taken[matches.front()] = limit != Limit::pending;
      for (const std::uint32_t match : matches) {
        trust == Trust::believed
            ? work.recall(match, known, limits_stand && limit != Limit::pending ? limit : Limit::none)
            : confirmation.add(match, known, reader.path(), trust == Trust::to_confirm_or_keep);
      }
    }
  };

  for (File& file : files_) {
    if (const std::string part = segment ? name_of_part(table, *segment) : "";
        file.is_own && file.stored.has(part))
      take(file, file.stored.open(), {part, 0, kSegmentRows});
    if (file.is_own && !file.stored.has(table.name)) continue;
    const TableFileReader reader = file.stored.open();
    if (!file.index) file.index.emplace(reader, stop);
    file.index->for_each_block_with(
        work.positions,
        [&](std::uint32_t row) { return is_cross_check(work.options) || !work.is_answered(row); },
        !work.options.theorems,
        [&](const RowIndex::Block& block) {
          if (!file.is_own || block.table == table.name) take(file, reader, block);
        });
  }
  return confirmation;
}

KnownCounts EarlierWork::counts_for(const TableDefinition& table, bool believed) {
  KnownCounts counts;
  for (File& file : files_) {
    for (const std::string& name : file.stored.tables) {
      if (!name.ends_with("_counts")) continue;
      const TableFileReader reader = file.stored.open();
      const TableInfo& stored = reader.table(name);
      const Trust trust = trust_in(file, stored, table.settings.search);
      // A `where` changes what is counted, so such counts serve only the table that has it.
      const bool is_alike = stored.attributes.text("census") == census_key_of(*table.source.census);
      const bool is_same = file.is_own && name == table.counts_name();
      if (trust == Trust::none || (trust == Trust::believed) != believed ||
          !is_sound(reader.path(), stored) || !(believed || table.where.empty() ? is_alike : is_same))
        continue;
      SourceSet sources = Provenance(reader.path(), stored.attributes, sources_).of_table();
      add_sources(sources, sources_of(file, stored));
      // Of the job's own files, recall() reads only the table of the same name.
      add_known_counts(counts, reader, stored, sources, !file.is_own || is_same);
    }
  }
  return counts;
}

}  // namespace sylver
