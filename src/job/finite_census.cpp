#include "job/finite_census.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/group_clock.hpp"
#include "search/sweeps.hpp"

namespace sylver {
namespace {

class FiniteCensus {
 public:
  FiniteCensus(JobProcess& process, const TableDefinition& table, const SearchContext& context)
      : table_(table),
        census_(table.source.census.value()),
        options_(table.settings.search),
        earlier_(process.earlier),
        no_facts_(process.knowledge.facts().blank()),
        known_(earlier_.counts_for(table, true)),
        untimed_(context, std::nullopt),
        clock_(context, options_.time_limit, table.name) {}

  void search_and_write(TableSink& sink, const CensusCursor& cursor) {
    try {
      if (!is_counted_already()) limit_ = clock_.time("", [&](const Budget& budget) { sweep(budget); });
      write(sink, cursor);
    } catch (const Stopped&) {
      if (swept_.sweep) swept_.sweep->save_if_due(true);
      clock_.save();
      throw;
    } catch (const LimitReached&) {
      throw FileError(
          fmt::format("the census {} cannot read its sweep back, for want of memory or of a sound "
                      "disk; run the job again",
                      table_.name));
    }
    clock_.discard_saved();
  }

  void write_pending(TableSink& sink) {
    limit_ = Limit::pending;
    write(sink, {});
  }

 private:
  // Whether the table has neither `where` nor `expect`. Then only the positions that it keeps are made into
  // rows, and the N-positions are merely counted, which saves most of the time.
  bool judges_no_row() const { return table_.where.empty() && !table_.expect; }
  bool is_listed(Number value) const { return known_.contains(value) && known_.at(value).lists_p_positions; }
  bool is_counted_already() const {
    bool has_all = judges_no_row() && census_.keep == Keep::counts;
    for (Number index = 0; index < census_.values.size(); ++index)
      has_all &= known_.contains(census_.values[index]);
    return has_all;
  }

  // A sweep has decided no genus until it has nearly decided all. So a census that may be cut short is swept
  // to one genus after another, each with a few times the positions of the last.
  std::vector<int> stages(const RegionSize& size, const Budget& budget) const {
    using effort::kCaution;
    constexpr double kGrowth = 4;
    constexpr double kFewestPositions = 1000;
    // The estimate leaves out what each thread takes for its own work, however small the sweep.
    constexpr double kBytesPerThread = 200e3;
    const double bytes = size.sweep.memory_bytes + kBytesPerThread * worker_count();
    std::vector<int> genera{census_.bounds.max_genus};
    if (kCaution * bytes < static_cast<double>(budget.memory().limit()) &&
        (!options_.time_limit ||
         kCaution * size.sweep.core_seconds < std::chrono::duration<double>(*options_.time_limit).count()))
      return genera;
    for (int genus = genera.back() - 1; size.positions * size.share_up_to(genus) > kFewestPositions;
         --genus) {
      // A resumed run goes back only to the stage that it had finished.
      if (genera.size() > 1 && is_saved(genera[genera.size() - 2], budget)) break;
      if (kGrowth * size.share_up_to(genus) <= size.share_up_to(genera.back())) genera.push_back(genus);
    }
    std::ranges::reverse(genera);
    return genera;
  }

  Region region_to(int genus) const {
    Region region = region_of(census_);
    region.max_genus = genus;
    return region;
  }

  bool is_saved(int genus, const Budget& budget) const {
    const Checkpoints* checkpoints = budget.context().checkpoints;
    return checkpoints != nullptr &&
           checkpoints->has(RegionGaps::of(region_to(genus), budget.memory()).description());
  }

  void sweep(const Budget& budget) {
    const RegionSize size = census_size(census_);
    for (const int genus : stages(size, budget)) {
      const double seconds = size.sweep.core_seconds * size.share_up_to(genus);
      std::unique_ptr<Sweep> next = make_sweep(region_to(genus), seconds, budget.memory(), options_.portable);
      next->run(genus == census_.bounds.max_genus ? budget
                                                  : budget.for_step(fmt::format("to genus {}", genus)));
      if (swept_.sweep) swept_.sweep->discard_saved_state();
      swept_ = {std::move(next), genus};
    }
  }

  bool is_swept(const Gaps& position) const {
    return swept_.sweep && position.count() <= swept_.decided_genus;
  }

  void write(TableSink& sink, const CensusCursor& cursor) {
    const Number last_value = census_.values[census_.values.size() - 1];
    if (census_.keep == Keep::all || (limit_ == Limit::none && !judges_no_row())) {
      write_rows(sink, cursor, last_value);
    } else {
      write_rows_and_counts(sink, cursor);
    }
    // fill_in() takes a position for N if a complete list of P-positions lacks it. Had any of that list been
    // missed, the counts would now differ.
    if (table_.where.empty()) confirmed_in_census(table_, known_, sink.tally().counts);
  }

  void write_rows_and_counts(TableSink& sink, const CensusCursor& cursor) {
    CensusCounts counts = count_census(census_, swept_, Budget(untimed_.context(), time_for_counting()));
    const bool has_rows = census_.keep != Keep::counts || !judges_no_row();
    const Number last_listed = has_rows ? last_value_to_list(counts) : -1;
    if (has_rows) write_rows(sink, cursor, last_listed);
    // Counts that are known stand by themselves, unless rows have to match them or `where` has to filter
    // them.
    const bool stand_alone = census_.keep == Keep::counts && table_.where.empty();
    std::int64_t unlisted = 0;
    std::int64_t unjudged = 0;
    for (auto& [value, count] : counts) {
      const CensusCount of_rows = sink.tally().counts[value];
      const bool has_its_rows = value <= last_listed;
      const bool is_recalled = known_.contains(value) && (stand_alone || has_its_rows);
      if (is_recalled && count.unknown != 0) {
        count = known_.at(value).count;
        sink.rest_on(known_.at(value).sources);
      }
      if (stand_alone && count.unknown == 0) {
        unjudged += has_rows && !has_its_rows ? count.positions : 0;
      } else if (has_its_rows) {
        count = judges_no_row()
                    ? CensusCount{count.positions, of_rows.p_positions, count.quiet_ends, of_rows.unknown}
                    : of_rows;
      } else {
        if (has_rows)
          count = table_.where.empty() && count.positions != kMissing
                      ? CensusCount{count.positions, 0, count.quiet_ends, count.positions}
                      : kUncounted;
        unlisted += std::max<std::int64_t>(count.unknown, 0);
      }
    }
    sink.replace_counts(std::move(counts), unlisted, unjudged, limit_);
  }

  std::optional<std::chrono::milliseconds> time_for_counting() const {
    constexpr std::chrono::milliseconds kLeast{150};
    if (limit_ == Limit::pending || is_counted_already()) return kLeast;
    if (limit_ == Limit::none || !options_.time_limit) return std::nullopt;
    return kLeast + *options_.time_limit / (limit_ == Limit::time ? 10 : 2);
  }

  // A census that keeps only P-positions or counts lists its unknown positions while they are few. All of
  // them could take far longer, and far more room, than the finished table.
  Number last_value_to_list(const CensusCounts& counts) const {
    constexpr std::int64_t kMostUnknownRows = 30'000;
    Number last = -1;
    std::int64_t unknown = 0;
    for (const auto& [value, count] : counts) {
      if (!is_listed(value)) unknown += count.positions == kMissing ? kMostUnknownRows + 1 : count.unknown;
      if (unknown > kMostUnknownRows) break;
      last = value;
    }
    return last;
  }

  void write_rows(TableSink& sink, const CensusCursor& cursor, Number last_value) {
    constexpr std::size_t kBlock = 1 << 14;
    std::vector<Gaps> block(kBlock);
    std::int64_t walked = 0;
    for (Number index = 0; index < census_.values.size() && census_.values[index] <= last_value; ++index) {
      const int value = static_cast<int>(census_.values[index]);
      untimed_.report(fmt::format("writing the rows of {} {}",
                                  census_.invariant == Invariant::genus ? "genus" : "Frobenius number",
                                  value));
      std::size_t filled = 0;
      const auto flush = [&] {
        write_block(sink, std::span(block).first(std::exchange(filled, 0)), value);
        if (swept_.sweep) swept_.sweep->save_if_due(false);
        cursor.advance(walked);
      };
      for_each_semigroup(census_.bounds, census_.invariant, value, [&](const Gaps& gaps) {
        if (++walked % kBlock == 0) untimed_.check();
        if (walked <= cursor.done) return;
        block[filled++] = gaps;
        if (filled == kBlock) flush();
      });
      flush();
    }
  }

  void write_block(TableSink& sink, std::span<const Gaps> block, Number value) {
    const bool only_p = judges_no_row() && census_.keep == Keep::p_positions;
    std::vector<std::optional<Position>> admitted(block.size());
    std::vector<Fact> facts(block.size());
    parallel_blocks(block.size(), 256, [&](std::size_t begin, std::size_t end) {
      std::vector<Value> values;
      for (std::size_t row = begin; row < end; ++row) {
        if (only_p && is_swept(block[row]) && !swept_.sweep->is_p(block[row])) continue;
        Candidate candidate{position_of(block[row])};
        if (!table_.where.empty()) table_.layout.values_before_search(candidate, values);
        if (table_.admits(values) == Truth::no) continue;
        facts[row] = fact_about(candidate.position, block[row]);
        admitted[row] = std::move(candidate.position);
      }
    });
    std::vector<Position> positions;
    for (std::size_t row = 0; row < block.size(); ++row) {
      if (!admitted[row]) continue;
      if (positions.size() != row) facts[positions.size()] = std::move(facts[row]);
      positions.push_back(std::move(*admitted[row]));
    }
    const auto add = [&](Position position, const Verdict& verdict, const SourceSet& sources) {
      if (only_p && verdict.outcome == Outcome::N) return sink.rest_on(sources);
      sink.add({std::move(position)}, verdict, sources);
    };
    if (limit_ == Limit::none && !is_cross_check(options_)) {
      for (std::size_t row = 0; row < positions.size(); ++row) {
        const Verdict verdict = verdict_from(facts[row], positions[row], options_, limit_);
        add(std::move(positions[row]), verdict, of_this_run_);
      }
      return;
    }
    Workload work(positions, all_rows(positions.size()), no_facts_, options_);
    for (const std::uint32_t row : work.rows) work.learn(row, std::move(facts[row]));
    fill_in(work, value);
    for (const std::uint32_t row : work.rows) add(positions[row], work.verdict(row), work.known(row).sources);
  }

  // Adds what earlier work proves of rows that the sweep has not reached. A cross-check is only compared with
  // it.
  void fill_in(Workload& work, Number value) {
    const Confirmation confirmation = earlier_.recall(table_, std::nullopt, work);
    for (const std::uint32_t row : work.rows) {
      if (work.fact(row).outcome == Outcome::unknown && is_listed(value))
        work.recall(row, {{Outcome::N, Reason::sweep}, known_.at(value).sources}, Limit::none);
      work.limits[row] = limit_;
    }
    work.close_all();
    confirmation.require_agreement(work);
  }

  Fact fact_about(const Position& position, const Gaps& gaps) const {
    Fact fact = fact_without_search(position, options_.theorems);
    if (!is_swept(gaps) || has_moves(fact, moves_wanted(position, options_))) return fact;
    return fact_from(*swept_.sweep, gaps, untimed_);
  }

  const TableDefinition& table_;
  const Census& census_;
  const SearchOptions& options_;
  EarlierWork& earlier_;
  /// One sweep is the source of all rows, so none of them becomes a fact of its own.
  FactBase no_facts_;
  const SourceSet of_this_run_{Sources::kThisRun};
  KnownCounts known_;
  Budget untimed_;
  GroupClock clock_;
  CensusSweep swept_;
  Limit limit_ = Limit::none;
};

}  // namespace

void run_finite_census(JobProcess& process, const TableDefinition& table, const SearchContext& context,
                       TableSink& sink, const CensusCursor& cursor) {
  FiniteCensus(process, table, context).search_and_write(sink, cursor);
}

void write_pending_census(JobProcess& process, const TableDefinition& table, TableSink& sink) {
  MemoryAccount memory;
  const SearchContext context{memory, process.workspace.options().stop};
  FiniteCensus(process, table, context).write_pending(sink);
}

}  // namespace sylver
