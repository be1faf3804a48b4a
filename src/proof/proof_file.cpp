#include <utility>

#include "facts/names.hpp"
#include "proof/proof.hpp"
#include "table/write_apart.hpp"

namespace sylver {
namespace {

/// Adds a table with a row for each item. `fill` appends one to the columns.
template <class Items, class Fill>
void write_items(TableFileWriter& file, const std::string& name, const Schema& schema, const Items& items,
                 Fill&& fill) {
  constexpr std::size_t kItemsPerWrite = 1 << 13;
  file.add_table(name, schema);
  Batch batch(schema);
  for (const auto& item : items) {
    fill(item, batch.columns);
    if (++batch.rows == kItemsPerWrite) file.append(std::exchange(batch, Batch(schema)));
  }
  file.append(batch);
}

template <class Numbers>
std::vector<std::int64_t> as_int64(const Numbers& numbers) {
  return {numbers.begin(), numbers.end()};
}

void write_tables(const Proof& proof, const std::filesystem::path& path) {
  using Columns = std::vector<Column>;
  const ColumnSpec position{"position", ColumnType::list};
  const ColumnSpec rule{
      "rule",
      ColumnType::label,
      false,
      {"over", "move", "hutchings", "member", "cell", "short", "period", "prime", "pairing", "stealing"}};
  TableFileWriter file(path, kProofFormat);
  Schema of_statements{position, {"outcome", ColumnType::label, false, outcome_names()}};
  if (proof.is_of_table) of_statements.push_back({"winning_moves", ColumnType::list});
  write_items(file, "statement", of_statements, proof.statements,
              [&](const Statement& statement, Columns& columns) {
                columns[0].push_list(statement.position.generators());
                columns[1].values.push_back(static_cast<std::int64_t>(statement.outcome));
                if (proof.is_of_table) columns[2].push_list(statement.winning_moves);
              });
  write_items(file, "claims", {position, rule, {"move"}, {"premises", ColumnType::list}}, proof.assertions,
              [](const Assertion& assertion, Columns& columns) {
                columns[0].push_list(assertion.position.generators());
                columns[1].values.push_back(static_cast<std::int64_t>(assertion.rule));
                columns[2].values.push_back(assertion.move);
                columns[3].push_list(assertion.premises);
              });
  write_items(file, "members", {{"gaps", ColumnType::list}, {"replies", ColumnType::list}}, proof.members,
              [](const StrategyEntry& member, Columns& columns) {
                columns[0].push_list(as_int64(member.gaps.words()));
                columns[1].push_list(as_int64(member.replies));
              });
  write_items(file, "even_parts", {position, {"rows"}, {"period"}, {"period_start"}}, proof.replays,
              [](const Replay& replay, Columns& columns) {
                columns[0].push_list(replay.even_part.generators());
                columns[1].values.push_back(replay.rows);
                columns[2].values.push_back(replay.period);
                columns[3].values.push_back(replay.period_start);
              });
  file.commit();
}

const Column& column_of(const TableFileReader& file, const TableInfo& table, const Batch& batch,
                        const std::string& name) {
  const std::optional<std::size_t> index = find_column(table.schema, name);
  const bool is_list = name == "position" || name == "winning_moves";
  if (!index || (table.schema[*index].type == ColumnType::list) != is_list)
    throw DamagedFile(file.path().string() + ": the file is damaged (it lacks the column " + name + ")");
  return batch.columns[*index];
}

}  // namespace

void write_proof(const Proof& proof, const std::filesystem::path& path) {
  write_apart([&] { write_tables(proof, path); });
}

// The checker finds the columns by their names, so we must, to read what it has checked.
std::vector<Assertion> assertions_in(const TableFileReader& proof) {
  std::vector<Assertion> assertions;
  const TableInfo& table = proof.table("claims");
  proof.for_each_batch(table, [&](const Batch& batch) {
    const auto column = [&](const char* name) -> const Column& {
      return column_of(proof, table, batch, name);
    };
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const Number> generators = column("position").list(row);
      assertions.push_back({Position({generators.begin(), generators.end()}),
                            static_cast<Rule>(column("rule").values[row]), column("move").values[row]});
    }
  });
  return assertions;
}

std::vector<Statement> statements_in(const std::filesystem::path& path) {
  const TableFileReader file(path, kProofFormat);
  const TableInfo& table = file.table("statement");
  std::vector<Statement> statements;
  file.for_each_batch(table, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const auto list = [&](const char* name) {
        const std::span<const Number> numbers = column_of(file, table, batch, name).list(row);
        return std::vector(numbers.begin(), numbers.end());
      };
      statements.push_back({Position(list("position")),
                            static_cast<Outcome>(column_of(file, table, batch, "outcome").values[row])});
      if (find_column(table.schema, "winning_moves")) statements.back().winning_moves = list("winning_moves");
    }
  });
  return statements;
}

}  // namespace sylver
