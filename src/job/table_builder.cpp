#include "job/table_builder.hpp"

#include <utility>

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "job/finite_census.hpp"
#include "job/saved_search.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"

namespace sylver {
namespace {

void for_each_direct_batch(const TableDefinition& table, std::int64_t skipped,
                           const std::function<void(const Batch&)>& visit) {
  table.source.direct->for_each_batch(skipped, table.settings.search.moves.value_or(Moves::all), visit);
}

// Returns whether any row that took a search is left out of the table.
bool add_rows(const Workload& work, const Segment& segment, const TableDefinition& table,
              const FactBase& facts, TableSink& sink) {
  bool drops_work = false;
  for (const std::uint32_t row : work.rows) {
    const Verdict verdict = work.verdict(row);
    Candidate candidate = segment.candidate(row);
    if (table.settings.assume && verdict.outcome == Outcome::unknown) {
      candidate.conditional = assume_claims(candidate.position, work.fact(row), facts);
      for (const Position& claimed : candidate.conditional.assumes)
        sink.rest_on(facts.claim_on(claimed)->sources);
    }
    if (!sink.add(candidate, verdict, work.known(row).sources))
      drops_work |= !work.known(row).sources.empty() || verdict.limit != Limit::none;
  }
  return drops_work;
}

// With another engine, the positions of a census are solved like those of any list.
bool has_one_sweep(const TableDefinition& table) {
  const Engine engine = table.settings.search.engine;
  return is_finite_census(table) && (engine == Engine::automatic || engine == Engine::sweep);
}

class TableBuilder {
 public:
  TableBuilder(JobProcess& process, const TableDefinition& table, const Outline& outline,
               std::unique_ptr<TableFileReader> stored)
      : process_(process),
        workspace_(process.workspace),
        table_(table),
        name_("table-" + table.name),
        clock_(workspace_.options().save_every),
        progress_(workspace_.options(), table.name, outline.rows) {
    Sources& sources = process.knowledge.facts().sources();
    const TableInfo* start = stored ? stored->find(table.name) : nullptr;
    // A table that names no sources cannot be given rows that do.
    if (start != nullptr && stored->attributes().integer("done", -1) >= 0 &&
        stands(start->attributes, table) && has_same_form(start->attributes, table) &&
        start->attributes.contains("sources") && process.earlier.is_sound(stored->path(), *start)) {
      done_ = saved_ = stored->attributes().integer("done");
      writer_ = workspace_.extend(name_, *stored);
      sink_.emplace(table, outline.has_infinite_rows, *writer_, sources, start);
    } else {
      has_outdated_ = stored && !table.source.direct;
      if (has_outdated_) process.earlier.add({*stored, kCheckpointFormat});
      writer_ = workspace_.create(name_, kCheckpointFormat);
      sink_.emplace(table, outline.has_infinite_rows, *writer_, sources);
    }
  }

  StoredFile build() {
    process_.with_context_of(table_, progress_.callback(), [&](const SearchContext& context) {
      try {
        if (table_.source.direct) return build_directly();
        has_one_sweep(table_) ? build_census(context) : build_by_segments(context);
      } catch (const Stopped&) {
        if (done_ > saved_ && !has_outdated_) save(&TableFileWriter::commit);
        throw;
      }
    });
    const std::optional<StoredFile> better = is_finite_census(table_) ? better_census() : std::nullopt;
    process_.earlier.forget(workspace_.file(name_));
    if (better) return *better;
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
    if (clock_.is_due() && !has_outdated_) clock_.time([&] { save(&TableFileWriter::publish_copy); });
  }

  void build_census(const SearchContext& context) {
    progress_.start_segment(std::llround(census_size(*table_.source.census).positions));
    run_finite_census(process_, table_, context, *sink_, {done_, [&](std::int64_t done) { advance(done); }});
  }

  // One sweep makes a census, so of two attempts at it one knows all that the other does.
  std::optional<StoredFile> better_census() {
    Tally& now = sink_->tally();
    now.check.confirmed =
        std::max(now.check.confirmed,
                 confirmed_in_census(table_, process_.earlier.counts_for(table_, false), now.counts));
    const auto decided = [](const Tally& tally) {
      return tally.summary.p_positions + tally.summary.n_positions;
    };
    std::optional<StoredFile> better;
    process_.earlier.for_each_finished(table_, [&](const StoredFile& file, const TableInfo& stored) {
      if (stored.attributes.integer("limited_by_pending") == 0 && has_same_form(stored.attributes, table_) &&
          decided(Tally::from_attributes(table_.name, stored.attributes)) > decided(now))
        better = file;
    });
    if (better) workspace_.notice(table_.name + ": an earlier run got further, and its census is kept");
    return better;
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
      SavedSearch rows(process_, table_, segment, all_rows(segment.positions.size()), search);
      rows.run(progress_);
      sink_->tally().check += rows.counts();
      // What the table does not show has to be kept for a run with higher limits.
      const bool hides_work =
          add_rows(rows.work(), segment, table_, facts, *sink_) && !is_finite_census(table_);
      if (hides_work || has_outdated_ || rows.counts().unconfirmed > 0) rows.save();
      advance(static_cast<std::int64_t>(segment.index) + 1);
    });
  }

  JobProcess& process_;
  const Workspace& workspace_;
  const TableDefinition& table_;
  std::string name_;
  SaveClock clock_;
  TableProgress progress_;
  bool has_outdated_ = false;
  std::unique_ptr<TableFileWriter> writer_;
  std::optional<TableSink> sink_;
  /// Segments, direct rows, or the steps of a CensusCursor.
  std::int64_t done_ = 0;
  std::int64_t saved_ = 0;
};

}  // namespace

StoredFile build_table(JobProcess& process, const TableDefinition& table, const Outline& outline,
                       bool again) {
  std::unique_ptr<TableFileReader> stored =
      process.workspace.open_or_set_aside("table-" + table.name, kCheckpointFormat);
  const TableInfo* finished = stored && !again ? find_finished_table(table, *stored) : nullptr;
  if (finished != nullptr && stands(finished->attributes, table) &&
      has_same_form(finished->attributes, table) && process.earlier.is_sound(stored->path(), *finished))
    return {*stored, kCheckpointFormat};
  return TableBuilder(process, table, outline, std::move(stored)).build();
}

StoredFile gather_table(JobProcess& process, const TableDefinition& asked,
                        const std::filesystem::path& file) {
  const std::stop_token& stop = process.workspace.options().stop;
  // The method and the limits are those that the shards had.
  TableDefinition table = asked;
  CrossCheckCounts of_shards;
  bool is_first = true;
  process.earlier.for_each_part(asked, [&](const Attributes& part) {
    if (std::exchange(is_first, false)) table.settings = without_limits(table.settings);
    table.settings = no_higher_than(part, table.settings);
    of_shards += Tally::from_attributes(table.name, part).check;
  });
  FactBase& all_facts = process.knowledge.facts();
  FactBase no_facts = all_facts.blank();
  FactBase& facts = is_cross_check(table.settings.search) ? no_facts : all_facts;

  TableFileWriter writer(file, kCheckpointFormat);
  TableSink sink(table, outline_of(table, stop).has_infinite_rows, writer, facts.sources());
  if (is_finite_census(table)) {
    write_pending_census(process, table, sink);
  } else if (table.source.direct) {
    for_each_direct_batch(table, 0, [&](const Batch& batch) { sink.add(batch); });
  } else {
    for_each_segment(table, stop, [&](const Segment& segment) {
      Workload work(segment.positions, all_rows(segment.positions.size()), facts, table.settings.search);
      const Confirmation confirmation = process.earlier.recall(table, segment.index, work);
      work.close_what_is_known();
      work.give_up();
      confirmation.hold_against(work, sink.tally().check);
      add_rows(work, segment, table, all_facts, sink);
    });
    // A row that no shard has reached is still to be checked, even if the earlier result is kept for now.
    Tally& tally = sink.tally();
    if (tally.check.unconfirmed > 0) tally.summary.limited[Limit::pending] += tally.check.unconfirmed;
    tally.check = {of_shards.confirmed, of_shards.unconfirmed + tally.check.unconfirmed};
  }
  sink.finish();
  writer.commit();
  return {{file, kCheckpointFormat}, kCheckpointFormat};
}

}  // namespace sylver
