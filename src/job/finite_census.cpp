#include "job/finite_census.hpp"

#include <utility>

#include <fmt/format.h>

#include "engine/solver.hpp"
#include "engine/theorems.hpp"
#include "engine/trie/trie_sweep.hpp"
#include "engine/verdicts.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

class FiniteCensus {
 public:
  FiniteCensus(const TableDefinition& table, const SearchContext& context)
      : table_(table),
        census_(table.source.census.value()),
        options_(table.settings.search),
        untimed_(context, std::nullopt) {}

  void search(std::chrono::milliseconds time_spent) {
    if (!has_one_sweep()) return;
    limit_ = limit_of([&] {
      const Budget budget = Workload{{}, {}, options_, untimed_.context(), time_spent}.budget();
      sweep_region(region_of(census_), budget, options_.portable, sweep_,
                   is_within_limits() ? SweepOrder::any : SweepOrder::by_genus);
    });
  }

  void leave_pending() { limit_ = Limit::pending; }

  void write(TableSink& sink, const CensusCursor& cursor) const {
    // Where no N-position is stored or judged, none has to be written out as a row.
    const bool keeps_no_n =
        census_.keep == Keep::counts || (census_.keep == Keep::p_positions && limit_ == Limit::none);
    const bool judges_no_row = has_one_sweep() && table_.where.empty() && !table_.expect;
    const bool skips_n = keeps_no_n && judges_no_row;
    const bool may_have_skipped_n = judges_no_row && census_.keep == Keep::p_positions && cursor.done > 0;
    try {
      if (!skips_n || census_.keep != Keep::counts) write_rows(sink, cursor, skips_n);
      if (skips_n || may_have_skipped_n) sink.replace_counts(count(), limit_);
    } catch (const Stopped&) {
      if (sweep_) sweep_->save_finished(true);
      throw;
    }
  }

 private:
  // Otherwise each position is solved by itself, as in any other table.
  bool has_one_sweep() const {
    return limit_ == Limit::pending || options_.engine == Engine::automatic ||
           options_.engine == Engine::sweep;
  }

  bool is_within_limits() const {
    constexpr double kLeastCostPerMillisecond = 5e3;
    const RegionSize size = census_size(census_);
    return size.memory_bytes < static_cast<double>(untimed_.memory().limit()) &&
           (!options_.time_limit ||
            size.cost / size.speedup <
                kLeastCostPerMillisecond * static_cast<double>(options_.time_limit->count()));
  }

  int decided_genus() const { return sweep_ ? sweep_->decided_genus() : 0; }

  void write_rows(TableSink& sink, const CensusCursor& cursor, bool only_p) const {
    constexpr std::size_t kBlock = 1 << 14;
    std::vector<Gaps> block(kBlock);
    std::size_t filled = 0;
    std::int64_t walked = 0;
    for (Number index = 0; index < census_.values.size(); ++index) {
      const int value = static_cast<int>(census_.values[index]);
      untimed_.report(fmt::format("writing the rows of {} {}",
                                  census_.invariant == Invariant::genus ? "genus" : "Frobenius number",
                                  value));
      for_each_semigroup(census_.bounds, census_.invariant, value, [&](const Gaps& gaps) {
        if (++walked % kBlock == 0) untimed_.check();
        if (walked <= cursor.done) return;
        block[filled++] = gaps;
        if (filled < kBlock) return;
        write_block(sink, std::span(block).first(std::exchange(filled, 0)), only_p);
        if (sweep_) sweep_->save_finished(false);
        cursor.advance(walked);
      });
    }
    write_block(sink, std::span(block).first(filled), only_p);
    cursor.advance(walked);
  }

  void write_block(TableSink& sink, std::span<const Gaps> block, bool only_p) const {
    std::vector<std::optional<std::pair<Candidate, Verdict>>> rows(block.size());
    parallel_blocks(block.size(), 256, [&](std::size_t begin, std::size_t end) {
      std::vector<Value> values;
      for (std::size_t row = begin; row < end; ++row) {
        if (only_p && !sweep_->is_p(block[row])) continue;
        Candidate candidate{position_of(block[row])};
        if (!table_.where.empty()) table_.layout.values_before_search(candidate, values);
        if (table_.admits(values) == Truth::no) continue;
        Verdict verdict = classify(candidate.position, block[row]);
        rows[row].emplace(std::move(candidate), std::move(verdict));
      }
    });
    for (const auto& row : rows) {
      if (row) sink.add(row->first, row->second);
    }
  }

  Verdict classify(const Position& position, const Gaps& gaps) const {
    if (!has_one_sweep())
      return solve_all({&position, 1}, options_, {untimed_.memory(), untimed_.context().stop}).front();
    Verdict verdict = verdict_without_search(position, options_.theorems);
    const Moves wanted = moves_wanted(position, options_);
    if (answers(verdict, wanted)) return verdict;
    if (sweep_) {
      read_verdict(verdict, gaps, *sweep_, limit_, wanted, untimed_);
    } else {
      add_partial_findings(verdict, {}, Reason::none, limit_, wanted);
    }
    return verdict;
  }

  std::map<Number, CensusCount> count() const {
    untimed_.report("counting");
    const std::vector<SemigroupCount> totals =
        count_semigroups(census_.bounds, census_.invariant, decided_genus(), [&] { untimed_.check(); });
    std::vector<std::int64_t> p_positions(totals.size());
    for (int genus = 1; genus <= decided_genus(); ++genus) {
      if (census_.invariant == Invariant::genus) {
        p_positions[genus] = sweep_->p_position_count(genus);
      } else {
        sweep_->for_each_p_position(genus, [&](const Gaps& gaps) { ++p_positions[gaps.highest()]; });
      }
    }
    std::map<Number, CensusCount> counts;
    for (Number index = 0; index < census_.values.size(); ++index) {
      const Number value = census_.values[index];
      counts[value] = {totals[value].positions, p_positions[value], totals[value].quiet_ends,
                       totals[value].deep};
    }
    return counts;
  }

  const TableDefinition& table_;
  const Census& census_;
  const SearchOptions& options_;
  Budget untimed_;
  std::unique_ptr<Sweep> sweep_;
  Limit limit_ = Limit::none;
};

}  // namespace

void run_finite_census(const TableDefinition& table, std::chrono::milliseconds time_spent,
                       const SearchContext& context, TableSink& sink, const CensusCursor& cursor) {
  FiniteCensus census(table, context);
  census.search(time_spent);
  census.write(sink, cursor);
}

void write_pending_census(const TableDefinition& table, const std::stop_token& stop, TableSink& sink) {
  MemoryAccount memory;
  const SearchContext context{memory, stop};
  FiniteCensus census(table, context);
  census.leave_pending();
  census.write(sink, {});
}

}  // namespace sylver
