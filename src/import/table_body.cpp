#include "import/table_body.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "semigroup/markup.hpp"

namespace sylver {
namespace {

Cells axes_in(const Cells& headings) {
  if (headings.size() < 2 || !is_whole_number(headings[1])) return {};
  const Cells axes = names_of_headings(split(headings.front(), '\\'));
  const auto is_name = [](const std::string& axis) {
    return !axis.empty() && std::ranges::all_of(axis, is_name_character);
  };
  return axes.size() == 2 && std::ranges::all_of(axes, is_name) ? axes : Cells();
}

// As under the header of a table in Markdown. Further down, a lone dash is a cell that says nothing.
bool is_blank_or_rule(const Cells& cells, bool is_under_header) {
  return std::ranges::all_of(cells, [&](const std::string& cell) {
    return cell.find_first_not_of("-:+") == std::string::npos && (cell != "-" || is_under_header);
  });
}

}  // namespace

bool TableBody::is_header(const Reading& reading, const Cells& headings) {
  if (!axes_in(headings).empty()) return true;
  // The rows "{4,5},semigroup" and "x,4,N" have words that could be headings. But a year may be a heading,
  // and in LaTeX {} is an empty one.
  const auto is_position = [](const std::string& cell) {
    return cell != "{}" && starts_bracketed_position(cell);
  };
  if (headings.empty() || is_bare_numbers(headings.front()) || std::ranges::any_of(headings, is_position))
    return false;
  const bool has_numbers = std::ranges::any_of(headings, is_bare_numbers);
  return std::ranges::any_of(names_of_headings(headings), [&](const std::string& name) {
    return reading.is_key(name) && !(has_numbers && (name == "n" || name == "p"));
  });
}

TableBody::TableBody(Reading& reading, std::size_t line, const Cells& headings)
    : reading_(reading), headings_(headings), header_{names_of_headings(headings)}, axes_(axes_in(headings)) {
  if (axes_.empty()) reading.set_header(line, header_.names);
}

std::size_t TableBody::key_column() const {
  if (const std::optional<std::size_t> position = header_.column("position")) return *position;
  const auto key =
      std::ranges::find_if(header_.names, [&](const std::string& name) { return reading_.is_key(name); });
  return key == header_.names.end() ? 0 : key - header_.names.begin();
}

void TableBody::add(std::size_t line, Cells cells) {
  if (is_blank_or_rule(cells, reading_.report().rows == 0)) return;
  const Cells& names = header_.names;
  for (std::size_t column = 1; column < cells.size(); ++column) {
    if (cells[column].empty() || (column < names.size() && !names[column].empty())) continue;
    reading_.fail(line,
                  fmt::format("the cell {} has no heading; put a position with commas in quotes or braces, "
                              "and name every column",
                              in_quotes(cells[column])));
  }
  cells.resize(names.size());
  const std::string& key = cells[key_column()];
  if (!key.empty() && is_letter(key.front()) && names_of_headings(cells) == names) return reading_.skip(line);
  axes_.empty() ? reading_.add_row(line, cells) : add_line_of_grid(line, cells);
}

std::string TableBody::name_of_grid_value(std::size_t line, const std::string& cell) const {
  const Cells& given = reading_.consumer().given_names;
  if (given.size() == 3) return given.back();
  if (is_whole_number(cell)) {
    reading_.refuse_as_ambiguous(line, cell, "a winning move", "a nim value or another number",
                                 fmt::format("Name it, as in --columns {},{},nim_value", axes_[0], axes_[1]));
  }
  return trimmed(without_markup(cell)).starts_with('[') ? "winning_moves" : "outcome";
}

void TableBody::add_line_of_grid(std::size_t line, const Cells& cells) {
  for (std::size_t column = 1; column < cells.size(); ++column) {
    if (cells[column].empty()) continue;
    reading_.set_header(line, {axes_[0], axes_[1], name_of_grid_value(line, cells[column])});
    reading_.add_row(line, {cells.front(), headings_[column], cells[column]});
  }
}

}  // namespace sylver
