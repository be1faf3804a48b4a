#include "job/job_process.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "facts/provenance.hpp"
#include "job/reuse.hpp"
#include "search/consult.hpp"
#include "sylver/version.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

// Release 1.1 kept the outcomes of an infinite search's finite moves in a state: generators, and then the
// outcome.
void import_finite_outcomes(Checkpoints& checkpoints, FactBase& facts) {
  const auto read = [&](StateInput& in) {
    while (!in.at_end()) {
      const std::vector<std::uint64_t> generators = in.get_counted();
      const bool is_p = static_cast<Outcome>(in.get_number()) == Outcome::P;
      facts.add_own(Position({generators.begin(), generators.end()}),
                    is_p ? Fact::with_all_moves({}, Reason::sweep) : Fact{Outcome::N, Reason::sweep});
    }
  };
  for (const std::string& name : checkpoints.stored("finite outcomes "))
    checkpoints.open(name)->load(read, read);
}

std::set<std::filesystem::path> stores_bearing_on(const Workspace& workspace) {
  std::set<std::filesystem::path> stores;
  const auto add_those_of = [&](const std::filesystem::path& file, const FileFormat& format) {
    try {
      stores.merge(stores_named_in(TableFileReader(file, format)));
    } catch (const std::runtime_error&) {
      return;  // There is none, or it is named when its rows are needed.
    }
  };
  for (const std::filesystem::path& store : workspace.job().facts)
    stores.insert(weakly_canonical(absolute(store)));
  const std::set<std::filesystem::path> named = stores;
  Paths results = workspace.options().reuse;
  if (!workspace.options().overwrite) results.push_back(workspace.job().output);
  for (const std::filesystem::path& result : results) {
    add_those_of(result, kResultFormat);
    add_those_of(work_folder_of(result) / "stores.h5", kCheckpointFormat);
  }
  add_those_of(workspace.file("stores"), kCheckpointFormat);
  for (const std::filesystem::path& store : stores) {
    if (std::error_code gone; !is_directory(store, gone) && !named.contains(store)) {
      workspace.notice(
          fmt::format("earlier rows were found with the store {}, which is no longer there. If it has "
                      "moved, name it with --facts, so that its withdrawals are heeded",
                      store.string()));
    }
  }
  return stores;
}

// All shards and reruns of a job into one store are one source. Its id is no random one, so that equal jobs
// give equal files.
Source source_of(const Job& job) {
  std::string text = fmt::format("{} {} {}", job.identity, version(), source_commit());
  for (const TableDefinition& table : job.tables)
    text += is_cross_check(table.settings.search) ? " check" : " search";
  if (!job.facts.empty()) text += weakly_canonical(absolute(job.facts.back())).string();
  return {source_id_of(text), "run " + job.configuration.name, std::string(version())};
}

KnowledgeOptions knowledge_options(const JobProcess& process) {
  const Workspace& workspace = process.workspace;
  const JobOptions& options = workspace.options();
  Paths stores;
  for (const std::filesystem::path& reused : options.reuse) {
    if (const std::filesystem::path store = work_folder_of(reused) / "facts"; is_directory(store))
      stores.push_back(store);
  }
  return {.run = source_of(workspace.job()),
          .stores = workspace.job().facts,
          .own_store = workspace.folder() / "facts",
          .further_stores = stores,
          .saves = process.role != kMergeRole,
          .withdrawn = withdrawals_in_any(process.stores),
          .memory_bytes = resolved(workspace.job().limits.resources).memory_bytes,
          .notice = [&workspace](std::string_view message) { workspace.notice(std::string(message)); },
          .save_every = options.save_every,
          .stop = options.stop};
}

}  // namespace

JobProcess::JobProcess(const Workspace& its_workspace, const std::string& its_role)
    : workspace(its_workspace),
      role(its_role),
      stores(stores_bearing_on(workspace)),
      knowledge(knowledge_options(*this)),
      earlier(workspace, knowledge.facts().sources(), role == kMergeRole),
      checkpoints(workspace, role) {
  checkpoints.save_results = [this] {
    save_rows();
    knowledge.save();
  };
  import_finite_outcomes(checkpoints, knowledge.facts());
  for (const std::filesystem::path& name : workspace.options().reuse) {
    const Reused reused(name, workspace);
    if (!reused.files.empty()) knowledge.list_source(reused.source);
    for (const StoredFile& file : reused.files) earlier.add(file, reused.source);
  }
  if (std::optional<StoredFile> output = workspace.find_output()) earlier.add(std::move(*output));
}

void JobProcess::with_context_of(const TableDefinition& table, const ProgressCallback& progress,
                                 const std::function<void(const SearchContext&)>& work) {
  const bool checks = is_cross_check(table.settings.search);
  checkpoints.keep_to_cross_checks(checks);
  const auto with_checkpoints = [&](SearchContext context) {
    context.checkpoints = &checkpoints;
    work(context);
  };
  with_resources({table.settings.search, table.settings.resources, workspace.options().stop, progress},
                 with_checkpoints,
                 {.folder = workspace.packs_folder(checks),
                  .checkpoint_bytes = table.settings.resources.scratch ? 0 : checkpoints.own_bytes(),
                  .role = role,
                  .save_every = workspace.options().save_every,
                  .notice = workspace.options().notice});
}

void JobProcess::note_stores() const {
  if (stores.empty()) return;
  const std::unique_ptr<TableFileWriter> file = workspace.create("stores", kCheckpointFormat);
  file->set_attributes(names_of_stores(workspace.file("stores"), stores));
  file->commit();
}

bool JobProcess::has_all_tables() const {
  return std::ranges::all_of(workspace.job().tables, [&](const TableDefinition& table) {
    return earlier.holder_of(table).has_value();
  });
}

Attributes finished_attributes(const TableDefinition& table, const StoredFile& holder) {
  return find_finished_table(table, holder.open())->attributes;
}

void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to) {
  const std::optional<Census>& census = table.source.census;
  if (!census || census->keep != Keep::counts) to.copy_table(from, from.table(table.name));
  if (census) to.copy_table(from, from.table(table.counts_name()));
}

JobSummary JobProcess::write_output(const std::vector<StoredFile>& holders) const {
  const Job& job = workspace.job();
  JobSummary summary{job.output, {}};
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const Tally tally = Tally::from_attributes(table.name, finished_attributes(table, holders[index]));
    summary.tables.push_back(tally.summary);
    summary.tables.back().strict = table.settings.strict;
    summary.tables.back().unconfirmed = tally.check.unconfirmed;
    if (tally.check.unconfirmed == 0 && (holders[index].path == job.output || tally.check.confirmed == 0))
      continue;
    workspace.notice(
        fmt::format("{}: this method confirmed {} of the earlier run{}", table.name,
                    format_count(tally.check.confirmed, "row"),
                    tally.check.unconfirmed == 0
                        ? ""
                        : fmt::format("; it met a limit in {} more, and those are kept as they were",
                                      format_count(tally.check.unconfirmed))));
  }
  if (std::ranges::all_of(holders, [&](const StoredFile& file) { return file.path == job.output; })) {
    workspace.notice(job.output.string() + " is up to date; --overwrite computes it afresh");
    return summary;
  }
  const std::unique_ptr<TableFileWriter> file = workspace.create_output();
  file->set_attributes(names_of_stores(job.output, stores));
  for (std::size_t index = 0; index < job.tables.size(); ++index)
    copy_finished_table(job.tables[index], holders[index].open(), *file);
  if (earlier.doubts_output() && exists(job.output))
    workspace.notice("the earlier result is kept as " + set_aside(job.output, "old").string());
  file->commit();
  return summary;
}

}  // namespace sylver
