#include "facts/fact_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "facts/names.hpp"
#include "table/write_apart.hpp"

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

// `lines` are those of its sources in the file.
void push_record(Batch& batch, const FactRecord& record, const std::vector<Number>& lines) {
  const Fact& fact = record.known.fact;
  batch.push(std::array{static_cast<Number>(fact.outcome), static_cast<Number>(fact.reason),
                        Number{record.known.is_checked}, fact.decided_to, fact.period.value_or(kMissing),
                        fact.period_start.value_or(kMissing), fact.nim_value.value_or(kMissing)});
  std::size_t column = kFirstList;
  for (const std::vector<Number>* list : {&record.position, &fact.winning_moves, &fact.open_moves, &lines})
    batch.columns[column++].push_list(*list);
}

// The sources of the records are the lines of the file's list, which has `sources` of them.
std::int64_t read_records(const TableFileReader& file, const std::string& name, std::size_t sources,
                          const std::function<void(FactRecord)>& visit) {
  const TableInfo* table = file.find(name);
  if (table == nullptr) return 0;
  const auto fail = [&] {
    throw DamagedFile(file.path().string() + ": the file is damaged (it holds something that is no fact)");
  };
  if (names_of(table->schema) != names_of(record_schema())) fail();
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
      const std::span<const Number> lines = batch.columns.back().list(row);
      FactRecord record{list(0),
                        {{static_cast<Outcome>(cell(0)), static_cast<Reason>(cell(1)), list(1), cell(3),
                          list(2), optional(4), optional(5), optional(6)},
                         {lines.begin(), lines.end()},
                         cell(2) != 0}};
      if (!record.known.fact.is_well_formed() || !ascends_within(record.position, 1, kLargestNumber) ||
          lines.empty() || !ascends_within(lines, 0, static_cast<Number>(sources) - 1))
        fail();
      visit(std::move(record));
    }
  });
  return table->rows;
}

// Version 1 tells runs from files only by their names.
bool names_a_run(const std::string& name) {
  const auto starts = [&](const char* command) { return name.starts_with(command); };
  return name == "play" || name == "a program's Solver" || starts("explain ") || starts("prove ") ||
         ((starts("solve ") || starts("run ") || starts("info ")) && !name.ends_with(".h5"));
}

}  // namespace

std::vector<std::string> FactFile::withdrawn() const {
  std::vector<std::string> ids;
  for (Source& source : sources_in_lines(file_.attributes().text("withdrawn")))
    ids.push_back(std::move(source.id));
  return ids;
}

std::vector<Source> FactFile::sources() const {
  std::vector<Source> sources = sources_in_lines(file_.attributes().text("sources"));
  if (file_.attributes().integer("format_version") > 1) return sources;
  if (std::ranges::any_of(sources, std::not_fn(names_a_run), &Source::name)) {
    read_records(file_, "facts", sources.size(), [&](const FactRecord& record) {
      Source& source = sources[record.known.sources.front()];
      if (record.known.sources.size() == 1 && !record.known.is_checked && !names_a_run(source.name))
        source.is_unconfirmed = true;
    });
  }
  read_records(file_, "claims", sources.size(), [&](const FactRecord& record) {
    sources[record.known.sources.front()].is_unconfirmed = true;
  });
  return sources;
}

std::vector<std::uint32_t> FactFile::indices_in(Sources& all) const {
  std::vector<std::uint32_t> indices;
  for (const Source& source : sources_in_lines(file_.attributes().text("sources")))
    indices.push_back(all.index_of(source));
  return indices;
}

std::int64_t FactFile::for_each(Sources& all, const std::function<void(FactRecord)>& visit) const {
  const std::vector<std::uint32_t> indices = indices_in(all);
  std::int64_t records = 0;
  for (const char* table : {"facts", "claims"}) {
    records += read_records(file_, table, indices.size(), [&](FactRecord record) {
      for (std::uint32_t& source : record.known.sources) source = indices[source];
      std::ranges::sort(record.known.sources);
      visit(std::move(record));
    });
  }
  return records;
}

void write_fact_file(const std::filesystem::path& path, const Sources& sources,
                     std::span<const FactRecord> records, const SourceSet& further,
                     const std::string& withdrawn_id) {
  constexpr std::size_t kRecordsPerWrite = 1 << 14;
  std::map<std::uint32_t, Number> line_of;
  for (const FactRecord& record : records) {
    for (const std::uint32_t source : record.known.sources) line_of[source] = 0;
  }
  for (const std::uint32_t source : further) line_of[source] = 0;
  std::vector<Source> listed;
  for (auto& [source, line] : line_of) {
    line = std::ssize(listed);
    listed.push_back(sources[source]);
  }
  write_apart([&] {
    TableFileWriter file(path, kFactsFormat);
    file.set_attributes({{"sources", lines_of_sources(listed)}, {"withdrawn", withdrawn_id}});
    for (const bool claims : {false, true}) {
      const auto belongs = [&](const FactRecord& record) {
        return sources.has_unconfirmed(record.known.sources) == claims;
      };
      if (std::ranges::none_of(records, belongs)) continue;
      file.add_table(claims ? "claims" : "facts", record_schema());
      Batch batch(record_schema());
      for (const FactRecord& record : records) {
        if (!belongs(record)) continue;
        std::vector<Number> lines;
        for (const std::uint32_t source : record.known.sources) lines.push_back(line_of.at(source));
        push_record(batch, record, lines);
        if (batch.rows == kRecordsPerWrite) file.append(std::exchange(batch, Batch(record_schema())));
      }
      file.append(batch);
    }
    file.commit();
  });
}

}  // namespace sylver
