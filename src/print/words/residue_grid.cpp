#include "print/words/residue_grid.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "semigroup/apery_set.hpp"
#include "sylver/display.hpp"

namespace sylver {
namespace {

struct ResidueGrid {
  /// A legal move, or 0 for a member. There are none if the grid would be too wide.
  std::vector<std::vector<Number>> lines{};
  bool goes_on = false;
};

ResidueGrid grid_of(const Position& position) {
  constexpr Number kMostColumns = 32;
  constexpr Number kMostLines = 40;
  const Number columns = position.multiplicity();
  if (columns < 2 || columns > kMostColumns) return {};

  // An infinite position repeats itself once its last multiple of the gcd is behind.
  const Number last = position.reduced().frobenius().value() * position.gcd();
  const Number needed = std::max<Number>(last, 0) / columns + (position.is_finite() ? 1 : 3);
  ResidueGrid grid{.goes_on = needed > kMostLines || !position.is_finite()};
  const AperySet members(position);
  for (Number number = 0; number < std::min(needed, kMostLines) * columns; ++number) {
    if (number % columns == 0) grid.lines.emplace_back();
    grid.lines.back().push_back(members.contains(number) ? 0 : number);
  }
  return grid;
}

}  // namespace

std::string residue_grid(const Position& position, std::span<const Number> starred) {
  const ResidueGrid grid = grid_of(position);
  const std::size_t width = std::to_string(std::ssize(grid.lines) * position.multiplicity() - 1).size();
  std::string text;
  for (const std::vector<Number>& line : grid.lines) {
    text += ' ';
    for (const Number move : line)
      text += fmt::format(" {:>{}}{}", move == 0 ? "." : std::to_string(move), width,
                          std::ranges::count(starred, move) > 0 ? '*' : ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return grid.goes_on ? text + "  and so on\n" : text;
}

std::string residue_grid_html(const Position& position, std::span<const Number> marked) {
  const ResidueGrid grid = grid_of(position);
  if (grid.lines.empty()) return "";
  std::string html = fmt::format("<table><caption>Legal moves mod {}</caption>", position.multiplicity());
  for (const std::vector<Number>& line : grid.lines) {
    html += "<tr>";
    for (const Number move : line) {
      html += move == 0                              ? "<td>&middot;</td>"
              : std::ranges::count(marked, move) > 0 ? fmt::format("<td><b><u>{}</u></b></td>", move)
                                                     : fmt::format("<td>{}</td>", move);
    }
    html += "</tr>";
  }
  if (grid.goes_on)
    html += fmt::format("<tr><td colspan=\"{}\">and so on</td></tr>", position.multiplicity());
  return html + "</table>";
}

}  // namespace sylver
