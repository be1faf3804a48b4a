#include "job/finite_census.hpp"

#include <utility>

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "job/segment_search.hpp"
#include "machine/parallel.hpp"
#include "search/consult.hpp"
#include "search/group_clock.hpp"
#include "search/sweeps.hpp"

namespace sylver {
namespace {

class FiniteCensus {
 public:
  FiniteCensus(const TableDefinition& table, std::vector<const StoredRows*> earlier,
               const SearchContext& context)
      : table_(table),
        census_(table.source.census.value()),
        options_(table.settings.search),
        earlier_(std::move(earlier)),
        untimed_(context, std::nullopt),
        clock_(context, options_.time_limit, table.name) {
    // A check takes nothing over.
    if (!trusts_facts(options_)) earlier_.clear();
    finished_ = finished_counts(census_, earlier_, Keep::counts);
    listed_ = finished_counts(census_, earlier_, Keep::p_positions);
  }

  void search_and_write(TableSink& sink, const CensusCursor& cursor) {
    try {
      if (has_one_sweep() && !is_counted_already())
        limit_ = clock_.time("", [&](const Budget& budget) { sweep(budget); });
      write(sink, cursor);
    } catch (const Stopped&) {
      if (sweep_ && is_swept_) sweep_->save_finished(true);
      clock_.save();
      throw;
    }
    clock_.discard_saved();
  }

  void write_pending(TableSink& sink) {
    limit_ = Limit::pending;
    write(sink, {});
  }

 private:
  // Otherwise each position is solved by itself, as in any other table.
  bool has_one_sweep() const {
    return limit_ == Limit::pending || options_.engine == Engine::automatic ||
           options_.engine == Engine::sweep;
  }
  // Then no N-position has to be made into a row, unless it is kept.
  bool judges_no_row() const { return has_one_sweep() && table_.where.empty() && !table_.expect; }
  bool is_counted_already() const {
    bool has_all = judges_no_row() && census_.keep == Keep::counts;
    for (Number index = 0; index < census_.values.size(); ++index)
      has_all &= finished_.contains(census_.values[index]);
    return has_all;
  }

  // The trie is the faster, but has decided no genus until it has nearly decided all.
  void sweep(const Budget& budget) {
    constexpr double kCaution = 3;
    const RegionSize size = census_size(census_);
    const bool looks_to_fit =
        kCaution * size.sweep.memory_bytes < static_cast<double>(budget.memory().limit()) &&
        (!options_.time_limit ||
         kCaution * size.sweep.core_seconds < std::chrono::duration<double>(*options_.time_limit).count());
    sweep_region(region_of(census_), size, budget, {.portable = options_.portable, .by_genus = !looks_to_fit},
                 sweep_);
    is_swept_ = true;
  }

  void write(TableSink& sink, const CensusCursor& cursor) const {
    const Number last_value = census_.values[census_.values.size() - 1];
    if (census_.keep == Keep::all || (limit_ == Limit::none && !judges_no_row()))
      return write_rows(sink, cursor, last_value);

    CensusCounts counts =
        count_census(census_, sweep_.get(), Budget(untimed_.context(), time_for_counting()));
    const bool has_rows = census_.keep != Keep::counts || !judges_no_row();
    const Number last_listed = has_rows ? last_value_to_list(counts) : -1;
    if (has_rows) write_rows(sink, cursor, last_listed);
    std::int64_t unlisted = 0;
    for (auto& [value, count] : counts) {
      const CensusCount of_rows = sink.tally().counts[value];
      if (count.unknown != 0 && finished_.contains(value) && (!has_rows || value <= last_listed))
        count = finished_.at(value);
      if (value <= last_listed) {
        count = judges_no_row()
                    ? CensusCount{count.positions, of_rows.p_positions, count.quiet_ends, of_rows.unknown}
                    : of_rows;
        continue;
      }
      if (has_rows)
        count = table_.where.empty() && count.positions != kMissing
                    ? CensusCount{count.positions, 0, count.quiet_ends, count.positions}
                    : kUncounted;
      unlisted += std::max<std::int64_t>(count.unknown, 0);
    }
    sink.replace_counts(std::move(counts), unlisted, limit_);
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
      if (!listed_.contains(value))
        unknown += count.positions == kMissing ? kMostUnknownRows + 1 : count.unknown;
      if (unknown > kMostUnknownRows) break;
      last = value;
    }
    return last;
  }

  void write_rows(TableSink& sink, const CensusCursor& cursor, Number last_value) const {
    constexpr std::size_t kBlock = 1 << 14;
    std::vector<Gaps> block(kBlock);
    std::int64_t walked = 0;
    for (Number index = 0; index < census_.values.size() && census_.values[index] <= last_value; ++index) {
      const int value = static_cast<int>(census_.values[index]);
      untimed_.report(fmt::format("writing the rows of {} {}",
                                  census_.invariant == Invariant::genus ? "genus" : "Frobenius number",
                                  value));
      const bool others_are_n = limit_ != Limit::none && census_.keep != Keep::all && listed_.contains(value);
      std::size_t filled = 0;
      const auto flush = [&] {
        write_block(sink, std::span(block).first(std::exchange(filled, 0)), others_are_n);
        if (is_swept_) sweep_->save_finished(false);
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

  void write_block(TableSink& sink, std::span<const Gaps> block, bool others_are_n) const {
    const bool only_p = judges_no_row() && census_.keep == Keep::p_positions;
    const int decided = sweep_ ? sweep_->decided_genus() : 0;
    std::vector<std::optional<Position>> admitted(block.size());
    std::vector<Fact> facts(block.size());
    parallel_blocks(block.size(), 256, [&](std::size_t begin, std::size_t end) {
      std::vector<Value> values;
      for (std::size_t row = begin; row < end; ++row) {
        if (only_p && sweep_ && block[row].count() <= decided && !sweep_->is_p(block[row])) continue;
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
    if (!has_one_sweep()) return write_solved(sink, positions);

    Recollection recollection(positions, table_.settings, untimed_.context().stop);
    for (const StoredRows* file : limit_ == Limit::none ? std::vector<const StoredRows*>() : earlier_)
      recollection.take_from(*file, "", Origin::reused);
    for (std::uint32_t row = 0; row < positions.size(); ++row) {
      if (limit_ != Limit::none)
        add_recalled(facts[row], recollection.proved(row), positions[row], others_are_n);
      const Verdict verdict = verdict_from(facts[row], positions[row], options_, limit_);
      if (!only_p || verdict.outcome != Outcome::N) sink.add({std::move(positions[row])}, verdict);
    }
  }

  Fact fact_about(const Position& position, const Gaps& gaps) const {
    Fact fact = fact_without_search(position, options_.theorems);
    if (!sweep_ || has_moves(fact, moves_wanted(position, options_))) return fact;
    Fact found = fact_from(*sweep_, gaps, untimed_);
    if (!found.is_complete() && fact.outcome != Outcome::unknown)
      found = {fact.outcome, fact.reason, std::move(found.winning_moves)};
    return found;
  }

  static void add_recalled(Fact& fact, const Fact& recalled, const Position& position, bool others_are_n) {
    if (const std::optional<std::string> point = fact.contradiction_with(recalled))
      throw Contradiction(fmt::format("this run and an earlier result contradict each other on {}: {}",
                                      position.to_string(), *point));
    if (recalled.is_complete() && !fact.is_complete()) fact = recalled;
    fact.absorb(recalled);
    if (fact.outcome == Outcome::unknown && others_are_n) fact.absorb({Outcome::N, Reason::sweep});
  }

  void write_solved(TableSink& sink, const std::vector<Position>& positions) const {
    std::vector<Verdict> verdicts(positions.size());
    parallel_for(positions.size(), [&](std::size_t row) {
      MemoryAccount share(untimed_.memory().limit() / worker_count());
      verdicts[row] = solve_afresh({&positions[row], 1}, options_, {share, untimed_.context().stop}).front();
    });
    for (std::size_t row = 0; row < positions.size(); ++row) sink.add({positions[row]}, verdicts[row]);
  }

  const TableDefinition& table_;
  const Census& census_;
  const SearchOptions& options_;
  std::vector<const StoredRows*> earlier_;
  /// The values that earlier files have counted in full, and those of which they list all P-positions too.
  CensusCounts finished_;
  CensusCounts listed_;
  Budget untimed_;
  GroupClock clock_;
  std::unique_ptr<Sweep> sweep_;
  bool is_swept_ = false;
  Limit limit_ = Limit::none;
};

}  // namespace

void run_finite_census(const TableDefinition& table, const std::vector<const StoredRows*>& earlier,
                       const SearchContext& context, TableSink& sink, const CensusCursor& cursor) {
  FiniteCensus(table, earlier, context).search_and_write(sink, cursor);
}

void write_pending_census(const TableDefinition& table, const std::vector<const StoredRows*>& earlier,
                          const std::stop_token& stop, TableSink& sink) {
  MemoryAccount memory;
  const SearchContext context{memory, stop};
  FiniteCensus(table, earlier, context).write_pending(sink);
}

}  // namespace sylver
