#include "report/residue_grid.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "semigroup/apery_set.hpp"

namespace sylver {

std::string residue_grid(const Position& position, std::span<const Number> starred) {
  constexpr Number kMostColumns = 32;
  constexpr Number kMostLines = 40;
  const Number columns = position.multiplicity();
  if (columns < 2 || columns > kMostColumns) return "";

  // An infinite position repeats itself once its last multiple of the gcd is behind.
  const Number last = position.reduced().frobenius().value() * position.gcd();
  const Number needed = std::max<Number>(last, 0) / columns + (position.is_finite() ? 1 : 3);
  const Number lines = std::min(needed, kMostLines);
  const std::size_t width = std::to_string(lines * columns - 1).size();
  const AperySet members(position);
  std::string grid;
  for (Number line = 0; line < lines; ++line) {
    grid += ' ';
    for (Number number = line * columns; number < (line + 1) * columns; ++number) {
      const bool has_star = std::find(starred.begin(), starred.end(), number) != starred.end();
      grid += fmt::format(" {:>{}}{}", members.contains(number) ? "." : std::to_string(number), width,
                          has_star ? '*' : ' ');
    }
    grid.erase(grid.find_last_not_of(' ') + 1);
    grid += '\n';
  }
  if (lines < needed || !position.is_finite()) grid += "  and so on\n";
  return grid;
}

}  // namespace sylver
