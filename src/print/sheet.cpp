#include "print/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "print/grid.hpp"
#include "sylver/error.hpp"
#include "sylver/position.hpp"
#include "sylver/solve.hpp"

namespace sylver {
namespace {

using LineVisitor = std::function<void(const SheetLine&)>;

SheetCell::Kind kind_of(const ColumnSpec& column) {
  if (column.type == ColumnType::list) return SheetCell::Kind::mathematics;
  return column.type == ColumnType::integer || column.type == ColumnType::decimal ? SheetCell::Kind::number
                                                                                  : SheetCell::Kind::words;
}

// Four places, so that the points line up, or more where that would show fewer than four digits.
std::string for_a_reader(double decimal) {
  constexpr int kPlaces = 4;
  const int zeros =
      decimal == 0 ? 0 : std::max(0, -static_cast<int>(std::floor(std::log10(std::abs(decimal)))) - 1);
  return fmt::format("{:.{}f}", decimal, kPlaces + zeros);
}

Sheet arrange_rows(const Selection& rows, bool is_for_page) {
  const std::vector<std::size_t> columns =
      rows.columns().value_or(is_for_page ? page_columns(rows.schema()) : all_columns(rows.schema()));
  const bool hides_outcome = std::ranges::none_of(
      columns, [&](std::size_t column) { return rows.schema()[column].name == "outcome"; });
  Sheet sheet;
  for (const std::size_t column : columns)
    sheet.header.push_back({rows.schema()[column].name, kind_of(rows.schema()[column])});
  sheet.for_each = [&rows, columns, hides_outcome, is_for_page,
                    header = sheet.header](const LineVisitor& visit) {
    SheetLine line = header;
    rows.for_each([&](const RowView& row) {
      for (std::size_t index = 0; index < columns.size(); ++index) {
        std::string& text = line[index].text;
        text = hides_outcome ? row.text_alone(columns[index]) : row.text(columns[index]);
        if (is_for_page && rows.schema()[columns[index]].type == ColumnType::decimal &&
            row.scalar(columns[index]) != kMissing)
          text = for_a_reader(decimal_in(row.scalar(columns[index])));
        // A program takes an empty cell for a null, but a reader takes it for "there is none".
        if (is_for_page && text.empty() && rows.is_undecided(row, columns[index])) text = "?";
      }
      visit(line);
    });
  };
  return sheet;
}

// As P-positions are published: the entries run across as many columns as a page has room for, with no
// heading. An entry is a position alone if all are P, and otherwise has its winning moves.
Sheet arrange_list(const Selection& rows, bool is_for_page) {
  // The text of amsart takes this many characters at 12 points.
  constexpr std::size_t kLineLength = 56;
  constexpr std::size_t kBetweenColumns = 2;
  if (!is_for_page) return arrange_rows(rows, false);
  const std::optional<std::size_t> position = find_column(rows.schema(), "position");
  if (!position && !rows.columns())
    throw InputError("this table has no positions to list; give --columns, or --layout rows");
  bool are_all_p = true;
  rows.for_each(
      [&](const RowView& row) { are_all_p &= row.scalar("outcome") == static_cast<int>(Outcome::P); });
  std::vector<std::size_t> columns = rows.columns().value_or(std::vector{position.value_or(0)});
  if (!rows.columns() && !are_all_p) columns.push_back(find_column(rows.schema(), "winning_moves").value());

  const auto entry_of = [&rows, columns](const RowView& row) {
    std::vector<std::string> texts;
    for (const std::size_t column : columns)
      texts.push_back(rows.is_undecided(row, column) ? "?" : row.text_alone(column));
    return fmt::format("{}", fmt::join(texts, " "));
  };
  std::size_t widest = 1;
  rows.for_each([&](const RowView& row) { widest = std::max(widest, entry_of(row).size()); });
  const bool has_words = std::ranges::any_of(
      columns, [&](std::size_t column) { return kind_of(rows.schema()[column]) == SheetCell::Kind::words; });
  const SheetLine blank(std::max<std::size_t>(kLineLength / (widest + kBetweenColumns), 1),
                        {"", has_words ? SheetCell::Kind::words : SheetCell::Kind::mathematics});
  return {blank, [&rows, entry_of, blank](const LineVisitor& visit) {
            SheetLine line = blank;
            std::size_t filled = 0;
            // Many rows of a family may have the same position.
            std::set<std::string> listed;
            rows.for_each([&](const RowView& row) {
              const auto [entry, is_new] = listed.insert(entry_of(row));
              if (!is_new) return;
              line[filled++].text = *entry;
              if (filled < line.size()) return;
              visit(std::exchange(line, blank));
              filled = 0;
            });
            if (filled > 0) visit(line);
          }};
}

Sheet arrange_grid(const Selection& rows, bool /*is_for_page*/) {
  if (rows.is_sorted()) throw InputError("a grid is in the order of its two variables; leave out --sort");
  const auto grid = std::make_shared<Grid>(rows);
  if (grid->firsts().size() * grid->seconds().size() > Grid::kMostCells) Grid::refuse_as_too_large();
  const SheetCell::Kind kind = kind_of(rows.schema()[grid->value_column()]);
  Sheet sheet{{{grid->first_name() + " \\ " + grid->second_name(), SheetCell::Kind::number}}, {}};
  for (const std::int64_t second : grid->seconds()) sheet.header.push_back({std::to_string(second), kind});
  sheet.for_each = [grid, kind](const LineVisitor& visit) {
    for (const std::int64_t first : grid->firsts()) {
      SheetLine line{{std::to_string(first), SheetCell::Kind::number}};
      for (const std::int64_t second : grid->seconds())
        line.push_back({grid->at(first, second).value_or(""), kind});
      visit(line);
    }
  };
  return sheet;
}

// Each move, its answer, and the P-position that the two reach.
Sheet arrange_replies(const Selection& rows, bool /*is_for_page*/) {
  const Schema& schema = rows.schema();
  if (rows.columns()) throw InputError("the layout replies has fixed columns; leave out --columns");
  if (!find_column(schema, "answer"))
    throw InputError("the layout replies needs a table of the kind replies");
  const std::size_t position = find_column(schema, "position").value();
  const std::size_t outcome = find_column(schema, "outcome").value();
  return {{{"move", SheetCell::Kind::number},
           {"answer", SheetCell::Kind::number},
           {"reaches", SheetCell::Kind::mathematics}},
          [&rows, position, outcome](const LineVisitor& visit) {
            rows.for_each([&](const RowView& row) {
              const Position after({row.list(position).begin(), row.list(position).end()});
              const std::int64_t answer = row.scalar("answer");
              const std::string known = row.text(outcome);
              SheetLine line{{std::to_string(row.scalar("move")), SheetCell::Kind::number},
                             {"?"},
                             {"", SheetCell::Kind::mathematics}};
              if (answer != kMissing) {
                line[1] = {std::to_string(answer), SheetCell::Kind::number};
                line[2].text = after.play(answer).to_string();
              } else if (known != "unknown") {
                line[1].text = known == "P" ? "none" : after.is_over() ? "not needed" : "exists";
              }
              visit(line);
            });
          }};
}

}  // namespace

Sheet sheet_of(std::vector<SheetLine> lines) {
  SheetLine header = lines.front();
  return {std::move(header), [lines = std::move(lines)](const auto& visit) {
            for (const SheetLine& line : std::span(lines).subspan(1)) visit(line);
          }};
}

const std::vector<Layout>& layouts() {
  static const std::vector<Layout> kLayouts{
      {"rows", arrange_rows}, {"list", arrange_list}, {"grid", arrange_grid}, {"replies", arrange_replies}};
  return kLayouts;
}

std::vector<std::size_t> page_columns(const Schema& schema) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0;
       column < schema.size() && schema[column].name != "reason" && schema[column].name != "limit";
       ++column) {
    if (schema[column].name != "moves_complete" && schema[column].name != "answer") columns.push_back(column);
  }
  return columns;
}

}  // namespace sylver
