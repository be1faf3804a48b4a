#include "job/table_builder.hpp"

#include <fmt/format.h>

#include "engine/solver.hpp"
#include "job/finite_census.hpp"
#include "job/store/group_checkpoints.hpp"

namespace sylver {
namespace {

std::string name_of_tally(const TableDefinition& table) {
  return table.source.census ? table.counts_name() : table.name;
}

bool fits(const Attributes& stored, const TableDefinition& table) {
  return stands(stored, table) && has_same_expectation(stored, table);
}

void for_each_direct_batch(const TableDefinition& table, std::int64_t skipped,
                           const std::function<void(const Batch&)>& visit) {
  table.source.direct->for_each_batch(skipped, table.settings.search.moves.value_or(Moves::all), visit);
}

class TableBuilder {
 public:
  TableBuilder(const Workspace& workspace, const TableDefinition& table, const Outline& outline,
               const EarlierWork& earlier, std::unique_ptr<TableFileReader> unfinished)
      : workspace_(workspace),
        table_(table),
        earlier_(earlier),
        name_("table-" + table.name),
        clock_(workspace.save_clock()),
        progress_(workspace.options(), table.name, outline.rows) {
    const TableInfo* start = unfinished ? unfinished->find(table.name) : nullptr;
    if (start != nullptr && unfinished->attributes().contains("done") && fits(start->attributes, table)) {
      done_ = saved_ = unfinished->attributes().integer("done");
      writer_ = workspace.extend(name_, *unfinished);
      sink_.emplace(table, outline.has_infinite_rows, *writer_,
                    Tally::from_attributes(table.name, start->attributes));
    } else {
      outdated_ = std::move(unfinished);
      writer_ = workspace.create(name_, kCheckpointFormat);
      sink_.emplace(table, outline.has_infinite_rows, *writer_);
    }
  }

  void build() {
    with_resources(table_.settings.resources, [&](MemoryAccount& memory) {
      try {
        if (table_.source.direct) return build_directly();
        is_finite_census(table_) ? build_census(memory) : build_by_segments(memory);
      } catch (const Stopped&) {
        if (done_ > saved_) save(&TableFileWriter::commit);
        throw;
      }
    });
    sink_->finish();
    writer_->set_attributes({{"done", -1}});
    writer_->commit();
    if (census_checkpoints_) census_checkpoints_->remove_files();
  }

 private:
  void save(void (TableFileWriter::*publish)()) {
    sink_->flush();
    writer_->set_attributes({{"done", done_}});
    ((*writer_).*publish)();
    saved_ = done_;
  }

  void advance(std::int64_t done) {
    done_ = std::max(done_, done);
    // The outdated file holds rows that this one has yet to take over.
    if (clock_.is_due() && !outdated_) clock_.time([&] { save(&TableFileWriter::publish_copy); });
  }

  void build_census(MemoryAccount& memory) {
    outdated_.reset();
    census_checkpoints_.emplace(workspace_, "census " + table_.name);
    progress_.start_segment(std::llround(census_size(*table_.source.census).positions));
    const SearchContext context{memory, workspace_.options().stop, progress_.callback(),
                                &*census_checkpoints_};
    run_finite_census(table_, census_checkpoints_->spent_earlier(), context, *sink_,
                      {done_, [&](std::int64_t done) { advance(done); }});
  }

  void build_directly() {
    outdated_.reset();
    progress_.start_segment(done_);
    for_each_direct_batch(table_, done_, [&](const Batch& batch) {
      progress_.start_segment(static_cast<std::int64_t>(batch.rows));
      sink_->add(batch);
      advance(done_ + static_cast<std::int64_t>(batch.rows));
      if (workspace_.options().stop.stop_requested()) throw Stopped();
    });
  }

  void build_by_segments(MemoryAccount& memory) {
    for_each_segment(table_, workspace_.options().stop, [&](const Segment& segment) {
      progress_.start_segment(std::ssize(segment.positions));
      if (static_cast<std::int64_t>(segment.index) < done_) return;
      SegmentSearch search(workspace_, table_, segment, rows_file_name(table_, segment.index));
      search.resume();
      if (const TableInfo* stored = outdated_ ? outdated_->find(table_.name) : nullptr)
        search.recall_from(*outdated_, *stored, Trust::own);
      earlier_.recall_into(search, table_, segment, Trust::own);
      if (!search.is_finished())
        search.solve(plan_groups(segment.positions, table_.settings.search), memory, progress_);
      if (outdated_) search.save();
      for (std::size_t row = 0; row < segment.positions.size(); ++row)
        sink_->add(segment.candidate(row), search.verdicts()[row].value());
      if (!outdated_) advance(static_cast<std::int64_t>(segment.index) + 1);
    });
  }

  const Workspace& workspace_;
  const TableDefinition& table_;
  const EarlierWork& earlier_;
  std::string name_;
  SaveClock clock_;
  TableProgress progress_;
  std::unique_ptr<TableFileReader> outdated_;
  std::unique_ptr<TableFileWriter> writer_;
  std::optional<TableSink> sink_;
  std::optional<GroupCheckpoints> census_checkpoints_;
  /// Segments, direct rows, or the steps of a CensusCursor.
  std::int64_t done_ = 0;
  std::int64_t saved_ = 0;
};

}  // namespace

std::string rows_file_name(const TableDefinition& table, std::size_t segment) {
  return fmt::format("rows-{}.{}", table.name, segment);
}

bool has_same_expectation(const Attributes& stored, const TableDefinition& table) {
  return stored.text("expect") == (table.expect ? table.expect->expression.text() : "");
}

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

void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to) {
  const std::optional<Census>& census = table.source.census;
  if (!census || census->keep != Keep::counts) to.copy_table(from, from.table(table.name));
  if (census) to.copy_table(from, from.table(table.counts_name()));
}

void EarlierWork::recall_into(SegmentSearch& search, const TableDefinition& table, const Segment& segment,
                              Trust trust, const std::function<void(const Attributes&)>& hear) const {
  const std::string part = fmt::format("{}.{}", table.name, segment.index);
  for (const StoredFile& shard : shards) {
    if (!shard.has(part)) continue;
    const TableFileReader file = shard.open();
    search.recall_from(file, file.table(part), trust);
    if (hear) hear(file.table(part).attributes);
  }
  if (output && output->has(table.name) && !search.is_finished()) {
    const TableFileReader file = output->open();
    search.recall_from(file, file.table(table.name), trust);
  }
  if (!reused || search.is_finished()) return;
  const TableFileReader file = reused->open();
  for (const TableInfo& stored : file.tables()) search.recall_from(file, stored, Trust::finished_rows);
}

const StoredFile* EarlierWork::holder_of(const TableDefinition& table) const {
  const auto holds = [&](const StoredFile& file) {
    const std::optional<Attributes> stored = finished_attributes(table, file);
    return stored && fits(*stored, table);
  };
  if (output && holds(*output)) return &*output;
  const auto shard = std::find_if(shards.begin(), shards.end(), holds);
  return shard == shards.end() ? nullptr : &*shard;
}

bool EarlierWork::holds_all_of(const Job& job) const {
  return std::all_of(job.tables.begin(), job.tables.end(),
                     [&](const TableDefinition& table) { return holder_of(table) != nullptr; });
}

StoredFile build_table(const Workspace& workspace, const TableDefinition& table, const Outline& outline,
                       const EarlierWork& earlier) {
  const std::string name = "table-" + table.name;
  std::unique_ptr<TableFileReader> stored = workspace.open_or_set_aside(name, kCheckpointFormat);
  const TableInfo* finished = stored ? find_finished_table(table, *stored) : nullptr;
  if (finished != nullptr && fits(finished->attributes, table)) return {*stored, kCheckpointFormat};
  TableBuilder(workspace, table, outline, earlier, std::move(stored)).build();
  if (!workspace.options().shard) workspace.remove_all(fmt::format("rows-{}.", table.name));
  return {{workspace.file(name), kCheckpointFormat}, kCheckpointFormat};
}

StoredFile gather_table(const Workspace& workspace, const TableDefinition& table,
                        const EarlierWork& earlier) {
  const std::string name = fmt::format("table-{}.gathered", table.name);
  const std::unique_ptr<TableFileWriter> writer = workspace.create(name, kCheckpointFormat);
  TableSink sink(table, outline_of(table, workspace.options().stop).has_infinite_rows, *writer);
  if (is_finite_census(table)) {
    write_pending_census(table, workspace.options().stop, sink);
  } else if (table.source.direct) {
    for_each_direct_batch(table, 0, [&](const Batch& batch) { sink.add(batch); });
  } else {
    for_each_segment(table, workspace.options().stop, [&](const Segment& segment) {
      SegmentSearch search(workspace, table, segment, "");
      // The limits in force were those of the shards.
      earlier.recall_into(search, table, segment, Trust::everything,
                          [&](const Attributes& stored) { sink.lower_stamp(stamp_in(stored)); });
      for (std::size_t row = 0; row < segment.positions.size(); ++row) {
        sink.add(segment.candidate(row), search.verdicts()[row].value_or(Verdict{.limit = Limit::pending}));
      }
    });
  }
  sink.finish();
  writer->commit();
  return {{workspace.file(name), kCheckpointFormat}, kCheckpointFormat};
}

}  // namespace sylver
