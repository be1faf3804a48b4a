#include "audit/audit.hpp"

#include <random>

#include <fmt/format.h>

#include "audit/agreement.hpp"
#include "audit/row_checks.hpp"
#include "audit/second_opinion.hpp"
#include "job/tally.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

bool holds_positions(const TableInfo& table) {
  return find_column(table.schema, "position") && find_column(table.schema, "reason");
}

class Audit {
 public:
  Audit(const TableFileReader& file, const AuditOptions& options, const SearchContext& context,
        const std::function<void(const std::string&)>& report)
      : file_(file),
        options_(options),
        untimed_(context, std::nullopt),
        report_(report),
        agreement_(context.memory),
        random_(options.seed) {}

  AuditSummary run() {
    file_.check();
    for (const TableInfo& table : file_.tables()) {
      (holds_positions(table) ? summary_.rows : summary_.other_rows) += table.rows;
      if (holds_positions(table)) learn(table);
    }
    for (const TableInfo& table : file_.tables()) {
      if (holds_positions(table)) judge(table);
    }
    return summary_;
  }

 private:
  void fault(const TableInfo& table, const std::string& text) {
    ++summary_.faults;
    report_(fmt::format("table {}{}", table.name, text));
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
    std::map<Number, std::int64_t> p_by_genus;
    std::map<Number, std::int64_t> p_by_frobenius;
    const TableInfo* counts =
        table.attributes.text("kind") == "census" ? file_.find(table.name + "_counts") : nullptr;
    for_each_batch(table, "reading", [&](const std::vector<StoredRow>& rows) {
      for (const StoredRow& row : rows) {
        tally.count(row.verdict);
        if (row.fault || row.verdict.outcome == Outcome::unknown) continue;
        ++undrawn_;
        agreement_.learn(row);
        if (counts == nullptr || row.verdict.outcome != Outcome::P) continue;
        ++p_by_genus[row.position.reduced().genus().value_or(-1)];
        ++p_by_frobenius[row.position.reduced().frobenius().value_or(-1)];
      }
    });
    summary_.unknown += tally.summary.unknown;
    const TableSummary stated = Tally::from_attributes(table.name, table.attributes).summary;
    compare_count(table, "rows", stated.rows, table.rows);
    compare_count(table, "P-positions", stated.p_positions, tally.summary.p_positions);
    compare_count(table, "unknown rows", stated.unknown, tally.summary.unknown);
    if (counts != nullptr)
      compare_counts(*counts, find_column(counts->schema, "genus") ? p_by_genus : p_by_frobenius);
  }

  void compare_count(const TableInfo& table, const std::string& what, std::int64_t stated,
                     std::int64_t stored) {
    if (stated != stored)
      fault(table, fmt::format(": it counts {} {}, but {} are stored", stated, what, stored));
  }

  void compare_counts(const TableInfo& counts, std::map<Number, std::int64_t>& p_positions) {
    const std::size_t column = find_column(counts.schema, "p_positions").value_or(0);
    file_.for_each_batch(counts, [&](const Batch& batch) {
      for (std::size_t row = 0; row < batch.rows; ++row) {
        const Number value = batch.columns.front().values[row];
        compare_count(counts, fmt::format("P-positions at {} {}", counts.schema.front().name, value),
                      batch.columns[column].values[row], p_positions[value]);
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
    for_each_batch(table, "checking", [&](std::vector<StoredRow>& rows) {
      std::vector<StoredRow> sample;
      for (const StoredRow& row : rows) {
        if (!row.fault && row.verdict.outcome != Outcome::unknown && is_drawn()) sample.push_back(row);
      }
      parallel_blocks(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (StoredRow& row : std::span(rows).subspan(begin, end - begin)) {
          if (!row.fault) row.fault = agreement_.fault_in(row);
        }
      });
      summary_.solved_again += solve_again(sample, options_.search, untimed_.context());
      for (const StoredRow& row : sample) {
        if (row.fault) rows[row.index - rows.front().index].fault = row.fault;
      }
      for (const StoredRow& row : rows) {
        if (row.fault)
          fault(table, fmt::format(", row {}, {}: {}", row.index, row.position.to_string(), *row.fault));
      }
    });
  }

  const TableFileReader& file_;
  const AuditOptions& options_;
  Budget untimed_;
  const std::function<void(const std::string&)>& report_;
  Agreement agreement_;
  std::mt19937_64 random_;
  /// The decided rows without a fault of their own that have yet to be drawn or passed over.
  std::int64_t undrawn_ = 0;
  AuditSummary summary_;
};

}  // namespace

AuditSummary audit(const TableFileReader& file, const AuditOptions& options, const SearchContext& context,
                   const std::function<void(const std::string&)>& report) {
  return Audit(file, options, context, report).run();
}

}  // namespace sylver
