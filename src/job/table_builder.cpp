#include "job/table_builder.hpp"

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "facts/verdicts.hpp"
#include "job/finished_tables.hpp"
#include "job/finite_census.hpp"
#include "job/segment_search.hpp"
#include "job/store/stamps.hpp"

namespace sylver {
namespace {

void for_each_direct_batch(const TableDefinition& table, std::int64_t skipped,
                           const std::function<void(const Batch&)>& visit) {
  table.source.direct->for_each_batch(skipped, table.settings.search.moves.value_or(Moves::all), visit);
}

// Returns whether any row that took a search is left out of the table.
bool add_rows(const SegmentSearch& search, const Segment& segment, const TableDefinition& table,
              const FactBase& facts, TableSink& sink) {
  bool drops_work = false;
  for (std::uint32_t row = 0; row < segment.positions.size(); ++row) {
    const Verdict verdict = search.final_verdict(row, sink.tally().check);
    Candidate candidate = segment.candidate(row);
    if (table.settings.assume && verdict.outcome == Outcome::unknown)
      candidate.conditional = assume_claims(candidate.position, fact_in(verdict, Moves::all), facts);
    if (!sink.add(candidate, verdict))
      drops_work |=
          !is_theorem(verdict.reason) || !verdict.winning_moves.empty() || verdict.limit != Limit::none;
  }
  return drops_work;
}

class TableBuilder {
 public:
  TableBuilder(JobProcess& process, const TableDefinition& table, const Outline& outline,
               std::unique_ptr<TableFileReader> stored)
      : process_(process),
        workspace_(process.workspace),
        table_(table),
        name_("table-" + table.name),
        clock_(workspace_.save_clock()),
        progress_(workspace_.options(), table.name, outline.rows) {
    const TableInfo* start = stored ? stored->find(table.name) : nullptr;
    if (start != nullptr && stored->attributes().integer("done", -1) >= 0 && fits(start->attributes, table)) {
      done_ = saved_ = stored->attributes().integer("done");
      writer_ = workspace_.extend(name_, *stored);
      sink_.emplace(table, outline.has_infinite_rows, *writer_,
                    Tally::from_attributes(table.name, start->attributes));
    } else {
      if (stored && !table.source.direct) outdated_.emplace(StoredFile(*stored, kCheckpointFormat));
      writer_ = workspace_.create(name_, kCheckpointFormat);
      sink_.emplace(table, outline.has_infinite_rows, *writer_);
    }
  }

  StoredFile build() {
    process_.with_resources_of(table_, [&](MemoryAccount& memory) {
      const SearchContext context{memory, workspace_.options().stop, progress_.callback(),
                                  &process_.checkpoints};
      try {
        if (table_.source.direct) return build_directly();
        is_finite_census(table_) ? build_census(context) : build_by_segments(context);
      } catch (const Stopped&) {
        if (done_ > saved_ && !outdated_) save(&TableFileWriter::commit);
        throw;
      }
    });
    if (const std::optional<StoredFile> better = is_finite_census(table_) ? better_census() : std::nullopt)
      return *better;
    sink_->finish();
    writer_->set_attributes({{"done", -1}});
    writer_->commit();
    const Tally& tally = sink_->tally();
    if (tally.summary.limited.empty() && tally.check.unconfirmed == 0 && !workspace_.options().shard &&
        !workspace_.has_twin())
      workspace_.remove_all(fmt::format("rows-{}.", table_.name));
    return {{workspace_.file(name_), kCheckpointFormat}, kCheckpointFormat};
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

  void build_census(const SearchContext& context) {
    progress_.start_segment(std::llround(census_size(*table_.source.census).positions));
    std::vector<const StoredRows*> earlier;
    for (const std::optional<StoredRows>* rows :
         {&outdated_, &process_.earlier.output, &process_.earlier.reused}) {
      if (*rows) earlier.push_back(&**rows);
    }
    run_finite_census(table_, earlier, context, *sink_, {done_, [&](std::int64_t done) { advance(done); }});
  }

  // One sweep makes a census, so of two attempts at it one knows all that the other does.
  std::optional<StoredFile> better_census() {
    std::vector<StoredFile> files = process_.earlier.shards;
    for (const std::optional<StoredRows>* rows : {&outdated_, &process_.earlier.output}) {
      if (*rows) files.push_back((*rows)->file());
    }
    Tally& now = sink_->tally();
    for (const StoredFile& file : files) {
      const std::optional<Attributes> stored = finished_attributes(table_, file);
      if (!stored || stored->integer("limited_by_pending") > 0) continue;
      const Tally then = Tally::from_attributes(table_.name, *stored);
      if (!has_same_method(*stored, table_.settings))
        now.check.confirmed = confirmed_in_census(table_, then, now);
      const auto decided = [](const Tally& tally) {
        return tally.summary.p_positions + tally.summary.n_positions;
      };
      if (!has_same_form(*stored, table_) || decided(then) <= decided(now)) continue;
      workspace_.notice(fmt::format("{}: an earlier run got further, and its census is kept", table_.name));
      return file;
    }
    return std::nullopt;
  }

  void build_directly() {
    progress_.start_segment(done_);
    for_each_direct_batch(table_, done_, [&](const Batch& batch) {
      progress_.start_segment(static_cast<std::int64_t>(batch.rows));
      sink_->add(batch);
      advance(done_ + static_cast<std::int64_t>(batch.rows));
      if (workspace_.options().stop.stop_requested()) throw Stopped();
    });
  }

  void build_by_segments(const SearchContext& context) {
    FactBase& facts = process_.knowledge.facts();
    Search search(facts, table_.settings.search, context);
    for_each_segment(table_, context.stop, [&](const Segment& segment) {
      progress_.start_segment(std::ssize(segment.positions));
      if (static_cast<std::int64_t>(segment.index) < done_) return;
      SegmentSearch rows(process_, table_, segment, all_rows(segment.positions.size()),
                         rows_file_name(table_, segment.index));
      rows.resume();
      if (outdated_) rows.recollection().take_from(*outdated_, table_.name, Origin::own);
      process_.earlier.recall_into(rows.recollection(), table_, segment.index, Origin::own);
      rows.solve(search, progress_);
      const std::int64_t unconfirmed = sink_->tally().check.unconfirmed;
      // What the table does not show has to be kept for a run with higher limits.
      const bool hides_work =
          add_rows(rows, segment, table_, facts, *sink_) || sink_->tally().check.unconfirmed > unconfirmed;
      if (hides_work || outdated_) rows.save(hides_work);
      advance(static_cast<std::int64_t>(segment.index) + 1);
    });
  }

  JobProcess& process_;
  const Workspace& workspace_;
  const TableDefinition& table_;
  std::string name_;
  SaveClock clock_;
  TableProgress progress_;
  std::optional<StoredRows> outdated_;
  std::unique_ptr<TableFileWriter> writer_;
  std::optional<TableSink> sink_;
  /// Segments, direct rows, or the steps of a CensusCursor.
  std::int64_t done_ = 0;
  std::int64_t saved_ = 0;
};

}  // namespace

std::string rows_file_name(const TableDefinition& table, std::size_t segment) {
  return fmt::format("rows-{}.{}", table.name, segment);
}

StoredFile build_table(JobProcess& process, const TableDefinition& table, const Outline& outline,
                       bool again) {
  std::unique_ptr<TableFileReader> stored =
      process.workspace.open_or_set_aside("table-" + table.name, kCheckpointFormat);
  const TableInfo* finished = stored && !again ? find_finished_table(table, *stored) : nullptr;
  if (finished != nullptr && fits(finished->attributes, table)) return {*stored, kCheckpointFormat};
  return TableBuilder(process, table, outline, std::move(stored)).build();
}

StoredFile gather_table(JobProcess& process, const TableDefinition& table,
                        const std::filesystem::path& file) {
  const std::stop_token& stop = process.workspace.options().stop;
  TableFileWriter writer(file, kCheckpointFormat);
  TableSink sink(table, outline_of(table, stop).has_infinite_rows, writer);
  std::optional<StoredRows> begun;
  for (const StoredFile& some : process.earlier.shards) {
    if (some.has(table.name)) begun.emplace(some);
  }
  if (is_finite_census(table)) {
    std::vector<const StoredRows*> earlier;
    for (const std::optional<StoredRows>* rows : {&begun, &process.earlier.output}) {
      if (*rows) earlier.push_back(&**rows);
    }
    write_pending_census(table, earlier, stop, sink);
  } else if (table.source.direct) {
    for_each_direct_batch(table, 0, [&](const Batch& batch) { sink.add(batch); });
  } else {
    for_each_segment(table, stop, [&](const Segment& segment) {
      SegmentSearch rows(process, table, segment, all_rows(segment.positions.size()), "");
      if (begun) rows.recollection().take_from(*begun, table.name, Origin::gathered);
      // The limits in force were those of the shards.
      process.earlier.recall_into(rows.recollection(), table, segment.index, Origin::gathered,
                                  [&](const Attributes& stored) {
                                    sink.lower_stamp(stamp_in(stored));
                                    sink.tally().check.confirmed += stored.integer("confirmed");
                                    sink.tally().check.unconfirmed += stored.integer("unconfirmed");
                                  });
      rows.leave_pending();
      add_rows(rows, segment, table, process.knowledge.facts(), sink);
    });
  }
  sink.finish();
  writer.commit();
  return {{file, kCheckpointFormat}, kCheckpointFormat};
}

}  // namespace sylver
