#include "job/position_list.hpp"

#include "text/strings.hpp"

namespace sylver {

std::vector<Position> read_position_list(const TextFile& file) {
  std::vector<Position> positions;
  std::size_t number = 0;
  for (const std::string_view line : file.lines()) {
    const std::string text = with_plain_spaces(line.substr(0, line.find('#')));
    ++number;
    if (!trimmed(text).empty())
      positions.push_back(at_line(file.name, number, [&] { return Position::parse(trimmed(text)); }));
  }
  return positions;
}

}  // namespace sylver
