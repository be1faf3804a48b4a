#include "facts/fact_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "facts/names.hpp"
#include "table/write_apart.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

Schema record_schema() {
  constexpr ColumnType kList = ColumnType::list;
  constexpr ColumnType kInteger = ColumnType::integer;
  return {{"outcome", ColumnType::label, false, outcome_names()},
          {"reason", ColumnType::label, false, reason_names()},
          {"checked", ColumnType::boolean},
          {"decided_to"},
          {"period", kInteger, true},
          {"period_start", kInteger, true},
          {"nim_value", kInteger, true},
          {"position", kList},
          {"winning_moves", kList},
          {"open_moves", kList},
          {"sources", kList}};
}
constexpr std::size_t kFirstList = 7;

void write_records(TableFileWriter& file, const std::string& name, const std::vector<FactRecord>& records) {
  if (records.empty()) return;
  Batch batch(record_schema());
  for (const auto& [position, known] : records) {
    const Fact& fact = known.fact;
    batch.push(std::vector<Number>{static_cast<Number>(fact.outcome), static_cast<Number>(fact.reason),
                                   Number{known.is_checked}, fact.decided_to, fact.period.value_or(kMissing),
                                   fact.period_start.value_or(kMissing), fact.nim_value.value_or(kMissing)});
    const std::vector<Number> sources(known.sources.begin(), known.sources.end());
    std::size_t column = kFirstList;
    for (const std::vector<Number>* list : {&position, &fact.winning_moves, &fact.open_moves, &sources})
      batch.columns[column++].push_list(*list);
  }
  file.add_table(name, record_schema());
  file.append(batch);
}

bool is_well_formed(const FactRecord& record, std::size_t sources) {
  const auto ascends_within = [](const auto& numbers, Number least, Number most) {
    return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() &&
           (numbers.empty() || (Number{numbers.front()} >= least && Number{numbers.back()} <= most));
  };
  const Fact& fact = record.known.fact;
  return ascends_within(record.position, 1, kLargestNumber) &&
         ascends_within(fact.winning_moves, 2, kLargestNumber) &&
         ascends_within(fact.open_moves, 2, std::min(fact.decided_to, kLargestNumber)) &&
         !record.known.sources.empty() &&
         ascends_within(record.known.sources, 0, static_cast<Number>(sources) - 1) &&
         (fact.outcome == Outcome::N || fact.winning_moves.empty()) &&
         (fact.outcome != Outcome::P || fact.is_complete());
}

std::vector<FactRecord> read_records(const TableFileReader& file, const std::string& name,
                                     std::size_t sources) {
  std::vector<FactRecord> records;
  const TableInfo* table = file.find(name);
  if (table == nullptr) return records;
  const auto fail = [&] {
    throw DamagedFile(file.path().string() + ": the file is damaged (it holds something that is no fact)");
  };
  if (names_of(table->schema) != names_of(record_schema())) fail();
  records.reserve(table->rows);
  file.for_each_batch(*table, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const auto cell = [&](std::size_t column) { return batch.columns[column].values[row]; };
      const auto optional = [&](std::size_t column) {
        return cell(column) == kMissing ? std::nullopt : std::optional(cell(column));
      };
      const auto list = [&](std::size_t index) {
        const std::span<const Number> numbers = batch.columns[kFirstList + index].list(row);
        return std::vector<Number>(numbers.begin(), numbers.end());
      };
      const std::span<const Number> indices = batch.columns.back().list(row);
      records.push_back({list(0),
                         {{static_cast<Outcome>(cell(0)), static_cast<Reason>(cell(1)), list(1), cell(3),
                           list(2), optional(4), optional(5), optional(6)},
                          {indices.begin(), indices.end()},
                          cell(2) != 0}});
      if (!is_well_formed(records.back(), sources)) fail();
    }
  });
  return records;
}

std::vector<std::string> lines_of(const std::string& text) {
  return text.empty() ? std::vector<std::string>() : split(text, '\n');
}

}  // namespace

FactFile FactFile::read(const std::filesystem::path& path) {
  const TableFileReader file(path, kFactsFormat);
  FactFile contents{.withdrawn = lines_of(file.attributes().text("withdrawn"))};
  for (const std::string& line : lines_of(file.attributes().text("sources"))) {
    std::vector<std::string> fields = split(line, '\t');
    fields.resize(3);
    contents.sources.push_back({fields[0], fields[1], fields[2]});
  }
  contents.facts = read_records(file, "facts", contents.sources.size());
  contents.claims = read_records(file, "claims", contents.sources.size());
  return contents;
}

void FactFile::write(const std::filesystem::path& path) const {
  std::vector<std::string> lines;
  for (const Source& source : sources)
    lines.push_back(fmt::format("{}\t{}\t{}", source.id, with_plain_spaces(source.name), source.release));
  write_apart([&] {
    TableFileWriter file(path, kFactsFormat);
    file.set_attributes({{"sources", fmt::format("{}", fmt::join(lines, "\n"))},
                         {"withdrawn", fmt::format("{}", fmt::join(withdrawn, "\n"))}});
    write_records(file, "facts", facts);
    write_records(file, "claims", claims);
    file.commit();
  });
}

}  // namespace sylver
