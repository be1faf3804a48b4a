#include "proof/audit/audit.hpp"

#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/machine/parallel.hpp"
#include "base/text/quantities.hpp"
#include "facts/provenance.hpp"
#include "job/rows/tally.hpp"
#include "proof/audit/agreement.hpp"
#include "proof/audit/row_checks.hpp"
#include "proof/audit/second_opinion.hpp"
#include "proof/audit/tallies.hpp"
#include "proof/audit/variables.hpp"
#include "table/seal.hpp"

namespace sylver {
namespace {

bool holds_positions(const TableInfo& table) {
  // In a work folder, a census that keeps only counts has an empty table beside them.
  if (table.rows == 0 && table.attributes.text("kind") == "census") return false;
  return find_column(table.schema, "position") && find_column(table.schema, "reason");
}

class Audit {
 public:
  Audit(const TableFileReader& file, const AuditOptions& options, const SearchContext& context)
      : file_(file),
        options_(options),
        untimed_(context, std::nullopt),
        for_solving_(context, options.time_for_all),
        agreement_(context.memory),
        random_(options.seed) {}

  AuditSummary run() {
    for (const TableInfo& table : file_.tables()) {
      if (has_broken_seal(file_, table, untimed_.context().stop))
        leave(table, ": that it is as sylver wrote it (its rows have been changed since)");
      if (const std::optional<std::string> source = withdrawn_under(file_, table))
        leave(table, ": the rows that rest on " + *source + ", which has been withdrawn (run its job again)");
    }
    for (const TableInfo& table : file_.tables()) {
      if (holds_positions(table)) learn(table);
    }
    for (const TableInfo& table : file_.tables()) {
      if (holds_positions(table)) {
        judge(table);
        judge_variables(table);
      } else if (find_column(table.schema, "p_positions")) {
        if (!checked_counts_.contains(&table)) take(table, check_counts(file_, table, untimed_.context()));
      } else if (table.rows > 0) {
        leave(table, fmt::format(": its {} (companion games are not computed again)",
                                 format_count(table.rows, "row")));
      }
      if (table.attributes.contains("expect"))
        take(table, check_expectation(file_, table, definition_of(table.name), untimed_));
    }
    return summary_;
  }

 private:
  void fault(const TableInfo& table, const std::string& text) {
    summary_.faults.add("table " + table.name + text);
  }
  void leave(const TableInfo& table, const std::string& text) {
    summary_.unchecked.add("table " + table.name + text);
  }

  void take(const TableInfo& table, const Findings& findings) {
    if (findings.fault) fault(table, ": " + *findings.fault);
    if (findings.unchecked) leave(table, ": " + *findings.unchecked);
  }

  const TableDefinition* definition_of(const std::string& name) const {
    if (!job_) return nullptr;
    const auto found = std::ranges::find(job_->tables, name, &TableDefinition::name);
    return found == job_->tables.end() ? nullptr : &*found;
  }

  void for_each_batch(const TableInfo& table, const char* activity,
                      const std::function<void(std::vector<StoredRow>&)>& visit) const {
    std::int64_t done = 0;
    file_.for_each_batch(table, [&](const Batch& batch) {
      untimed_.check();
      untimed_.report(fmt::format("{} {}", activity, table.name),
                      static_cast<double>(done) / static_cast<double>(table.rows));
      std::vector<StoredRow> rows = read_and_check_rows(table, batch, done);
      visit(rows);
      done += std::ssize(rows);
    });
  }

  void learn(const TableInfo& table) {
    Tally tally;
    const TableInfo* counts =
        table.attributes.text("kind") == "census" ? file_.find(table.name + "_counts") : nullptr;
    const bool is_by_genus = counts != nullptr && find_column(counts->schema, "genus");
    for_each_batch(table, "reading", [&](const std::vector<StoredRow>& rows) {
      for (const StoredRow& row : rows) {
        tally.count(row.verdict);
        if (row.fault) continue;
        if (counts != nullptr) tally.count_in_census(row.position, row.verdict.outcome, is_by_genus);
        if (row.verdict.outcome == Outcome::unknown) continue;
        ++undrawn_;
        agreement_.learn(row);
      }
    });
    summary_.rows += table.rows;
    summary_.unknown += tally.summary.unknown;
    const TableSummary stated = Tally::from_attributes(table.name, table.attributes).summary;
    compare_count(table, "rows", stated.rows, table.rows);
    compare_count(table, "P-positions", stated.p_positions, tally.summary.p_positions);
    if (counts == nullptr) compare_count(table, "N-positions", stated.n_positions, tally.summary.n_positions);
    compare_count(table, "unknown rows", stated.unknown - table.attributes.integer("unlisted"),
                  tally.summary.unknown);
    if (counts == nullptr) return;
    if (stated.n_positions == tally.summary.n_positions && !table.attributes.contains("unlisted"))
      checked_counts_.insert(counts);
    compare_counts(*counts, tally.counts);
  }

  void compare_count(const TableInfo& table, const std::string& what, std::int64_t stated,
                     std::int64_t stored) {
    if (stated != stored)
      fault(table, fmt::format(": it counts {} {}, but {} are stored", stated, what, stored));
  }

  void compare_counts(const TableInfo& counts, std::map<Number, CensusCount>& stored) {
    file_.for_each_batch(counts, [&](const Batch& batch) {
      for (std::size_t row = 0; row < batch.rows; ++row) {
        const Number value = batch.columns.front().values[row];
        // A census that was cut short may have listed no position of this value.
        const Number unknown = batch.columns[find_column(counts.schema, "unknown").value_or(0)].values[row];
        const bool may_be_unlisted =
            unknown == kMissing || (unknown > 0 && counts.attributes.integer("unlisted") > 0);
        if (may_be_unlisted && stored[value].positions == 0) continue;
        const auto compare = [&](const char* column, std::int64_t CensusCount::*count) {
          compare_count(counts, fmt::format("{} at {} {}", column, counts.schema.front().name, value),
                        batch.columns[find_column(counts.schema, column).value_or(0)].values[row],
                        stored[value].*count);
        };
        compare("p_positions", &CensusCount::p_positions);
        compare("unknown", &CensusCount::unknown);
        if (!checked_counts_.contains(&counts)) continue;
        compare("positions", &CensusCount::positions);
        compare("quiet_ends", &CensusCount::quiet_ends);
      }
    });
  }

  // Selection sampling: each row is taken with the chance that is left, so exactly as many are as were asked.
  bool is_drawn() {
    const auto lot = static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(undrawn_--));
    if (lot >= options_.sample - summary_.sampled) return false;
    ++summary_.sampled;
    return true;
  }

  void judge(const TableInfo& table) {
    AuditLines passed_over;
    for_each_batch(table, "checking", [&](std::vector<StoredRow>& rows) {
      std::vector<StoredRow> sample;
      for (const StoredRow& row : rows) {
        if (row.fault || row.verdict.outcome == Outcome::unknown) continue;
        is_drawn() ? sample.push_back(row) : passed_over.add(row.position.to_string());
      }
      summary_.solved_again += solve_again(sample, options_.search, for_solving_);
      for (StoredRow& row : sample) rows[row.index - rows.front().index] = std::move(row);
      parallel_blocks(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (StoredRow& row : std::span(rows).subspan(begin, end - begin)) {
          untimed_.check();
          if (!row.fault) row.fault = agreement_.fault_in(row);
        }
      });
      for (StoredRow& row : rows) report(table, row);
    });
    if (passed_over.count == 0) return;
    constexpr std::size_t kMostNamed = 10;
    passed_over.first.resize(std::min(passed_over.first.size(), kMostNamed));
    leave(table, fmt::format(": the verdicts of {} (not drawn; --sample all draws every row): {}{}",
                             format_count(passed_over.count, "row"), fmt::join(passed_over.first, " "),
                             passed_over.count > std::ssize(passed_over.first) ? " and more" : ""));
  }

  void judge_variables(const TableInfo& table) {
    if (find_column(table.schema, "position") == 0 || !table.attributes.contains("kind")) return;
    const TableDefinition* definition = definition_of(table.name);
    if (definition == nullptr || !definition->source.for_each)
      return leave(table, ": that its variables give its positions (its configuration cannot be read here)");
    try {
      if (const Fault found = fault_in_variables(file_, table, *definition, untimed_.context().stop))
        fault(table, *found);
    } catch (const InputError& refusal) {
      fault(table, std::string(": its rows may not be those that were meant: ") + refusal.what());
    }
  }

  void report(const TableInfo& table, StoredRow& row) {
    if (row.verdict.searched_to > 1) {
      row.unchecked.push_back(fmt::format(
          "that the other moves up to {} lose, but for the open ones (an unfinished search is not repeated)",
          *row.verdict.searched_to));
    }
    if (!row.fault && row.unchecked.empty()) return;
    const std::string place = fmt::format(", row {}, {}: ", row.index, row.position.to_string());
    row.fault ? fault(table, place + *row.fault)
              : leave(table, fmt::format("{}{}", place, fmt::join(row.unchecked, "; ")));
  }

  const TableFileReader& file_;
  const AuditOptions& options_;
  std::optional<Job> job_ = job_of(file_);
  Budget untimed_;
  Budget for_solving_;
  /// The tables of counts whose positions are all in the file.
  std::set<const TableInfo*> checked_counts_;
  Agreement agreement_;
  std::mt19937_64 random_;
  /// The decided rows without a fault of their own that have yet to be drawn or passed over.
  std::int64_t undrawn_ = 0;
  AuditSummary summary_;
};

}  // namespace

void AuditLines::add(std::string line) {
  constexpr std::int64_t kMostKept = 100;
  if (++count <= kMostKept) first.push_back(std::move(line));
}

AuditSummary audit(const TableFileReader& file, const AuditOptions& options, const SearchContext& context) {
  return Audit(file, options, context).run();
}

}  // namespace sylver
