// A result stores the text of its configuration, and with each table the options that were in force.
#include <algorithm>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "job/definition/job.hpp"
#include "sylver/result_file.hpp"
#include "table/table_file.hpp"

namespace sylver {
namespace {

// The rows that `where` dropped would be dropped again, so the stored ones are enough.
std::string positions_as_key(const TableFileReader& file, const TableInfo& table) {
  const RowReader reader(table.schema);
  std::string key = "positions = [";
  file.for_each_batch(table, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row)
      key += fmt::format("'{}',", reader.position(batch, row).to_string());
  });
  return key + "]";
}

// The memory is left to the machine at hand.
std::string keys_changed_by_flags(const TableInfo& stored, const TableDefinition& defined) {
  const std::vector<std::string> configured = split(describe(defined.settings), '\n');
  std::string keys;
  for (const std::string& line : split(stored.attributes.text("limits"), '\n')) {
    if (!line.starts_with("memory") && std::ranges::count(configured, line) == 0) keys += line + "\n";
  }
  if (!RowReader::can_read(stored.schema)) return keys;
  const auto has_column = [&](const char* name) {
    const std::optional<std::size_t> column = find_column(stored.schema, name);
    return column && !stored.schema[*column].is_variable;
  };
  if (has_column("nim_value") && !defined.settings.search.nim) keys += "nim = true\n";
  if (has_column("assumes") && !defined.settings.assume) keys += "assume = true\n";
  return keys;
}

}  // namespace

std::string stored_configuration(const std::filesystem::path& file) {
  const TableFileReader result(file, kResultFormat);
  TextFile configuration{file.string(), result.attributes().text("configuration")};
  if (configuration.text.empty())
    throw InputError(file.string() + " was not made by a job, and has no configuration");

  const Section top = Section::parse(configuration);
  std::vector<std::string> keys;
  for (const Section& table : top.sections("table"))
    keys.push_back(
        table.has("file") ? positions_as_key(result, result.table(table.required_item("name").text)) : "");
  configuration.text = with_keys_in_tables(configuration, keys);

  keys.clear();
  for (const TableDefinition& table : stored_job(configuration).tables) {
    const TableInfo* stored =
        result.find(table.name) != nullptr ? result.find(table.name) : result.find(table.counts_name());
    keys.push_back(stored != nullptr ? keys_changed_by_flags(*stored, table) : "");
  }
  return with_keys_in_tables(configuration, keys);
}

}  // namespace sylver
