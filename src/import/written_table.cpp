#include "import/written_table.hpp"

#include "import/reading.hpp"

namespace sylver {

ReadingReport read_written_table(const TextFile& file, const TableConsumer& consumer) {
  Reading reading(file, consumer);
  for (const auto read : {read_json_rows, read_latex_table, read_b_file, read_delimited_table}) {
    if (read(reading)) return reading.report();
  }
  read_notation_lines(reading, LineCursor(file.text));
  return reading.report();
}

ReadingReport read_positions(const TextFile& file, const std::function<void(const Position&)>& add) {
  const auto start = [](const Header& header) {
    if (!header.has("position")) throw InputError("the table has no column 'position'");
  };
  return read_written_table(
      file, {.start = start, .add = [&](const WrittenRow& row) { add(row.position.value()); }});
}

}  // namespace sylver
