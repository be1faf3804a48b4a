#include "job/finished_tables.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "job/rows/tally.hpp"
#include "job/store/stamps.hpp"
#include "text/quantities.hpp"

namespace sylver {
namespace {

std::string name_of_tally(const TableDefinition& table) {
  return table.source.census ? table.counts_name() : table.name;
}

}  // namespace

const TableInfo* find_finished_table(const TableDefinition& table, const TableFileReader& file) {
  if (file.attributes().integer("done", -1) != -1) return nullptr;
  return file.find(name_of_tally(table));
}

std::optional<Attributes> finished_attributes(const TableDefinition& table, const StoredFile& file) {
  if (!file.has(name_of_tally(table))) return std::nullopt;
  const TableFileReader reader = file.open();
  const TableInfo* stored = find_finished_table(table, reader);
  return stored != nullptr ? std::optional(stored->attributes) : std::nullopt;
}

bool has_same_form(const Attributes& stored, const TableDefinition& table) {
  return stored.text("expect") == (table.expect ? table.expect->expression.text() : "") &&
         (stored.integer("assume") != 0) == table.settings.assume;
}

bool fits(const Attributes& stored, const TableDefinition& table) {
  return stands(stored, table) && has_same_form(stored, table);
}

const StoredFile* holder_of(const TableDefinition& table, const EarlierWork& earlier) {
  const auto holds = [&](const StoredFile& file) {
    const std::optional<Attributes> stored = finished_attributes(table, file);
    return stored && fits(*stored, table);
  };
  if (earlier.output && holds(earlier.output->file())) return &earlier.output->file();
  const auto shard = std::ranges::find_if(earlier.shards, holds);
  return shard == earlier.shards.end() ? nullptr : &*shard;
}

bool holds_all_of(const Job& job, const EarlierWork& earlier) {
  return std::ranges::all_of(
      job.tables, [&](const TableDefinition& table) { return holder_of(table, earlier) != nullptr; });
}

void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to) {
  const std::optional<Census>& census = table.source.census;
  if (!census || census->keep != Keep::counts) to.copy_table(from, from.table(table.name));
  if (census) to.copy_table(from, from.table(table.counts_name()));
}

void write_tables(const Job& job, const std::vector<StoredFile>& holders, TableFileWriter& writer) {
  for (std::size_t index = 0; index < job.tables.size(); ++index)
    copy_finished_table(job.tables[index], holders[index].open(), writer);
  writer.commit();
}

JobSummary assemble_output(const Workspace& workspace, const std::vector<StoredFile>& holders) {
  const Job& job = workspace.job();
  JobSummary summary{job.output, {}};
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const Tally tally =
        Tally::from_attributes(table.name, finished_attributes(table, holders[index]).value());
    summary.tables.push_back(tally.summary);
    summary.tables.back().strict = table.settings.strict;
    if (holders[index].path == job.output || tally.check.confirmed + tally.check.unconfirmed == 0) continue;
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
  } else {
    write_tables(job, holders, *workspace.create_output());
  }
  return summary;
}

}  // namespace sylver
