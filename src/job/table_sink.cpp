#include "job/table_sink.hpp"

#include <utility>

#include <fmt/format.h>

#include "job/store/stamps.hpp"

namespace sylver {
namespace {

constexpr std::size_t kRowsPerWrite = 1 << 14;
constexpr std::size_t kMostCounterexamples = 10;

WantedColumns stored_columns(WantedColumns columns, bool has_infinite_rows) {
  columns.infinite = has_infinite_rows;
  return columns;
}

std::string describe_row(const Schema& extras, const Candidate& candidate, const Verdict& verdict) {
  std::string text = fmt::format("{} is {}", candidate.position.to_string(), to_string(verdict.outcome));
  for (std::size_t index = 0; index < extras.size(); ++index) {
    if (candidate.extras[index] != kMissing)
      text += fmt::format(", {} = {}", extras[index].name, candidate.extras[index]);
  }
  return text;
}

}  // namespace

TableSink::TableSink(const TableDefinition& table, bool has_infinite_rows, TableFileWriter& writer,
                     Sources& sources, const TableInfo* begun)
    : table_(table),
      stored_(stored_columns(table.source.columns, has_infinite_rows)),
      writer_(writer),
      tally_(begun != nullptr ? Tally::from_attributes(table.name, begun->attributes) : Tally{{table.name}}),
      waiting_(stored_schema()),
      values_(table.schema(), table.settings.search.moves == Moves::least),
      judged_(table.layout.schema()),
      sources_(sources) {
  if (begun != nullptr) {
    provenance_ = Provenance(table.name, begun->attributes, sources);
    seal_ = Seal(begun->attributes, begun->rows);
    return;
  }
  if (table.expect) tally_.summary.expectation = Expectation{table.expect->expression.text()};
  writer_.add_table(table.name, stored_schema());
}

void TableSink::write_waiting() {
  seal_.add(stored_schema(), waiting_);
  writer_.append(std::exchange(waiting_, Batch(stored_schema())));
}

bool TableSink::add(const Candidate& candidate, const Verdict& verdict, const SourceSet& sources) {
  rest_on(sources);
  if (judge(candidate, verdict) == Truth::no) {
    // With a longer search the row might pass, so the table is not complete.
    if (verdict.limit != Limit::none &&
        table_.admits(values_.however_long_searched(judged_, judged_.rows - 1)) != Truth::no)
      ++tally_.summary.limited[verdict.limit];
    return false;
  }
  count(candidate, verdict);
  const Keep keep = table_.source.census ? table_.source.census->keep : Keep::all;
  if (keep == Keep::counts || (keep == Keep::p_positions && verdict.outcome == Outcome::N)) return false;
  stored_.append(waiting_, candidate, verdict);
  provenance_.add_row(tally_.summary.rows++, sources);
  if (waiting_.rows == kRowsPerWrite) write_waiting();
  return true;
}

void TableSink::add(const Batch& rows) {
  const Schema& schema = table_.schema();
  const Column& outcomes = rows.columns[find_column(schema, "outcome").value()];
  const Column& limits = rows.columns[find_column(schema, "limit").value()];
  for (std::size_t row = 0; row < rows.rows; ++row) {
    const Verdict verdict{.outcome = static_cast<Outcome>(outcomes.values[row]),
                          .limit = static_cast<Limit>(std::max<Number>(limits.values[row], 0))};
    const auto describe = [&] {
      std::string text;
      for (std::size_t column = 0; schema[column].is_variable; ++column)
        text += fmt::format("{}{} = {}", column == 0 ? "" : ", ", schema[column].name,
                            rows.columns[column].values[row]);
      return fmt::format("{} is {}", text, to_string(verdict.outcome));
    };
    if (judge(values_.of(rows, row), describe) == Truth::no) continue;
    tally_.count(verdict);
    ++tally_.summary.rows;
    waiting_.push_row_of(rows, row, schema);
  }
  if (waiting_.rows >= kRowsPerWrite) write_waiting();
}

// Returns whether the row passes `where`, and tests `expect` on those that may.
Truth TableSink::judge(const Candidate& candidate, const Verdict& verdict) {
  if (table_.where.empty() && !table_.expect) return Truth::yes;
  if (judged_.rows == kRowsPerWrite) judged_ = Batch(table_.layout.schema());
  table_.layout.append(judged_, candidate, verdict);
  return judge(values_.of(judged_, judged_.rows - 1),
               [&] { return describe_row(table_.source.columns.extras, candidate, verdict); });
}

Truth TableSink::judge(std::span<const Value> row, const std::function<std::string()>& describe) {
  const Truth admitted = table_.admits(row);
  if (admitted == Truth::no || !table_.expect) return admitted;

  Expectation& expectation = tally_.summary.expectation.value();
  const Truth holds = table_.expect->test(row);
  if (holds == Truth::yes) {
    ++expectation.holds;
  } else if (holds == Truth::undecided || admitted == Truth::undecided) {
    ++expectation.undecided;
  } else if (++expectation.fails <= std::int64_t{kMostCounterexamples}) {
    expectation.counterexamples.push_back(describe());
  }
  return admitted;
}

void TableSink::count(const Candidate& candidate, const Verdict& verdict) {
  tally_.count(verdict);
  if (const std::optional<Census>& census = table_.source.census)
    tally_.count_in_census(candidate.position, verdict.outcome, census->invariant == Invariant::genus);
}

void TableSink::replace_counts(std::map<Number, CensusCount> counts, std::int64_t unlisted,
                               std::int64_t unjudged, Limit limit) {
  tally_.counts = std::move(counts);
  tally_.unlisted = unlisted;
  TableSummary& summary = tally_.summary;
  summary.p_positions = summary.n_positions = summary.unknown = 0;
  bool is_all_counted = true;
  for (const auto& [value, count] : tally_.counts) {
    is_all_counted &= count.positions != kMissing;
    if (count.positions == kMissing) continue;
    summary.p_positions += count.p_positions;
    summary.unknown += count.unknown;
    summary.n_positions += count.positions - count.p_positions - count.unknown;
  }
  if (unlisted + unjudged > 0 || !is_all_counted)
    summary.limited[limit] += std::max<std::int64_t>(unlisted + unjudged, 1);
  if (summary.expectation) summary.expectation->undecided += unlisted + unjudged;
}

void TableSink::write_attributes(const Seal& seal) {
  Attributes attributes{{"kind", table_.kind}};
  for (Attributes more : {tally_.to_attributes(), stamp_of(table_.settings),
                          provenance_.to_attributes(sources_), seal.to_attributes()})
    attributes.merge(more);
  writer_.set_table_attributes(attributes);
}

void TableSink::flush() {
  write_waiting();
  write_attributes(seal_);
}

void TableSink::write_counts(const Census& census) {
  const bool has_null = std::ranges::any_of(
      tally_.counts, [](const auto& entry) { return entry.second.positions == kMissing; });
  Schema schema{{census.invariant == Invariant::genus ? "genus" : "frobenius"}};
  for (const char* name : {"positions", "p_positions", "quiet_ends", "unknown"})
    schema.push_back({name, ColumnType::integer, has_null});
  Batch batch(schema);
  for (Number index = 0; index < census.values.size(); ++index) {
    const CensusCount count = tally_.counts[census.values[index]];
    batch.push(std::vector{census.values[index], count.positions, count.p_positions, count.quiet_ends,
                           count.unknown});
  }
  writer_.add_table(table_.counts_name(), schema);
  writer_.append(batch);
  Seal seal;
  seal.add(schema, batch);
  write_attributes(seal);
  if (table_.where.empty()) writer_.set_table_attributes({{"census", census_key_of(census)}});
}

void TableSink::finish() {
  flush();
  if (table_.source.census) write_counts(*table_.source.census);
}

}  // namespace sylver
