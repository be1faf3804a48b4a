#include "semigroup/position_list.hpp"

#include "text/delimited_table.hpp"
#include "text/strings.hpp"

namespace sylver {

std::vector<std::string> position_headings() { return {"position", "positions", "generators", "semigroup"}; }

std::vector<Position> read_position_list(const TextFile& file) {
  std::vector<Position> positions;
  const auto add = [&](std::size_t line, std::string_view text) {
    positions.push_back(at_line(file.name, line, [&] { return Position::parse(text); }));
  };
  if (const std::optional<DelimitedTable> table = DelimitedTable::read(file, position_headings())) {
    // Whatever stands above the header is a title, so no position may.
    for (std::size_t line = 1; line < table->header_line(); ++line) {
      const std::string text = content_of(file.lines()[line - 1]);
      if (text.find_first_not_of("0123456789{}[]<>,; \t") == std::string::npos &&
          text.find_first_of(",;{ ") != std::string::npos) {
        throw LocatedError(file.name, line, "a position stands above the header");
      }
    }
    const std::size_t column = table->column(position_headings()).value();
    for (const DelimitedTable::Line& line : table->lines()) add(line.number, line.cells[column]);
    return positions;
  }
  std::size_t number = 0;
  for (const std::string_view line : file.lines()) {
    const std::string text = replace_all(content_of(line), "\"", " ");
    ++number;
    if (!text.empty()) add(number, trimmed(text));
  }
  return positions;
}

}  // namespace sylver
