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

using Columns = std::vector<Column>;

void write_family(const FamilyVerdict& verdict, TableFileWriter& file) {
  std::vector<Linear> numbers;
  for (const Number generator : verdict.family.fixed().generators()) numbers.push_back({0, generator});
  numbers.insert(numbers.end(), verdict.family.varying().begin(), verdict.family.varying().end());
  write_items(file, "family", {{"n"}, {"plus"}}, numbers, [](const Linear& number, Columns& columns) {
    columns[0].values.push_back(number.slope);
    columns[1].values.push_back(number.plus);
  });
  write_items(file, "periodicity", {{"period"}, {"from"}}, std::span(&verdict, 1),
              [](const FamilyVerdict& only, Columns& columns) {
                columns[0].values.push_back(only.period());
                columns[1].values.push_back(only.from);
              });

  const ColumnSpec outcome{"outcome", ColumnType::label, false, outcome_names()};
  const ColumnSpec complete{"moves_complete", ColumnType::boolean};
  Number index = verdict.family.first();
  const auto start_row = [&](const auto& row, Columns& columns) {
    columns[0].values.push_back(index++);
    columns[1].values.push_back(static_cast<std::int64_t>(row.outcome));
    columns[2].values.push_back(row.moves_complete);
  };
  write_items(file, "exceptions", {{"n"}, outcome, complete, {"winning_moves", ColumnType::list}},
              verdict.exceptions, [&](const Verdict& exception, Columns& columns) {
                start_row(exception, columns);
                columns[3].push_list(exception.winning_moves);
              });
  index = 0;
  write_items(
      file, "residues",
      {{"residue"}, outcome, complete, {"moves_n", ColumnType::list}, {"moves_plus", ColumnType::list}},
      verdict.residues, [&](const ResidueVerdict& residue, Columns& columns) {
        start_row(residue, columns);
        for (const Linear& move : residue.winning_moves) {
          columns[3].values.push_back(move.slope);
          columns[4].values.push_back(move.plus);
        }
        columns[3].push_list({});
        columns[4].push_list({});
      });
}

void write_tables(const Proof& proof, const std::filesystem::path& path) {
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
  if (proof.family) write_family(*proof.family, file);
  file.commit();
}

/// One row of a stored table. The checker finds the columns by their names, so we must, to read what it has
/// checked.
struct ProofRow {
  const TableFileReader& file;
  const TableInfo& table;
  const Batch& batch;
  std::size_t row;

  const Column& column(const std::string& name, bool is_list) const {
    const std::optional<std::size_t> index = find_column(table.schema, name);
    if (!index || (table.schema[*index].type == ColumnType::list) != is_list)
      throw DamagedFile(file.path().string() + ": the file is damaged (it lacks the column " + name + ")");
    return batch.columns[*index];
  }
  Number number(const std::string& name) const { return column(name, false).values[row]; }
  std::vector<Number> list(const std::string& name) const { return as_int64(column(name, true).list(row)); }
};

void read_items(const TableFileReader& file, const std::string& name,
                const std::function<void(const ProofRow&)>& visit) {
  const TableInfo& table = file.table(name);
  file.for_each_batch(table, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) visit({file, table, batch, row});
  });
}

Family family_in(const TableFileReader& proof) {
  std::vector<Number> fixed;
  std::vector<Linear> varying;
  read_items(proof, "family", [&](const ProofRow& row) {
    row.number("n") == 0 ? fixed.push_back(row.number("plus"))
                         : varying.push_back({row.number("n"), row.number("plus")});
  });
  return {Position(fixed), varying};
}

}  // namespace

void write_proof(const Proof& proof, const std::filesystem::path& path) {
  write_apart([&] { write_tables(proof, path); });
}

std::vector<Assertion> assertions_in(const TableFileReader& proof) {
  std::vector<Assertion> assertions;
  read_items(proof, "claims", [&](const ProofRow& row) {
    assertions.push_back({Position(row.list("position")), static_cast<Rule>(row.number("rule")),
                          row.number("move"), row.list("premises")});
  });
  return assertions;
}

std::deque<StrategyEntry> strategy_set_in(const TableFileReader& proof) {
  std::deque<StrategyEntry> entries;
  read_items(proof, "members", [&](const ProofRow& row) {
    const std::vector<Number> words = row.list("gaps");
    const std::vector<Number> replies = row.list("replies");
    Gaps gaps = Gaps::with_width(static_cast<int>(words.size()) * kWordBits);
    std::ranges::copy(words, gaps.words().begin());
    entries.push_back({std::move(gaps), {replies.begin(), replies.end()}});
  });
  return entries;
}

Subject subject_of(const TableFileReader& proof) {
  Subject subject{{}, find_column(proof.table("statement").schema, "winning_moves").has_value()};
  read_items(proof, "statement", [&](const ProofRow& row) {
    subject.statements.push_back({Position(row.list("position")), static_cast<Outcome>(row.number("outcome")),
                                  subject.is_of_table ? row.list("winning_moves") : std::vector<Number>()});
  });
  if (proof.find("family") != nullptr) subject.family = family_in(proof);
  return subject;
}

}  // namespace sylver
