// A table as a page for the web, with sorting and filtering.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "print/export.hpp"
#include "print/formats/key.hpp"
#include "print/formats/web_page.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kMostRowsOnPage = 100'000;
constexpr std::size_t kLinesShownAtOnce = 100;

// For each line of the sheet, its generators and its winning moves, from which the script draws a residue
// grid.
nlohmann::json positions_of(const Selection& rows) {
  const std::optional<std::size_t> position = find_column(rows.schema(), "position");
  const std::optional<std::size_t> moves = find_column(rows.schema(), "winning_moves");
  nlohmann::json positions = nlohmann::json::array();
  std::int64_t count = 0;
  rows.for_each([&](const RowView& row) {
    if (++count > kMostRowsOnPage)
      throw InputError(
          fmt::format("a page takes up to {} rows, and this table has more; choose a part with --where, such "
                      "as 'outcome == P', or sum it up with --count-by, or use --format csv",
                      format_count(kMostRowsOnPage)));
    if (position && moves)
      positions.push_back(nlohmann::json::array({row.list(*position), row.list(*moves)}));
  });
  return positions;
}

std::string html_line(const SheetLine& line) {
  std::string html = "<tr>";
  for (const SheetCell& cell : line)
    html += (cell.kind == SheetCell::Kind::number ? "<td class=\"number\">" : "<td>") + xml_text(cell.text) +
            "</td>";
  return html + "</tr>\n";
}

std::string html_head(const Page& page) {
  if (page.sheet.header.front().text.empty()) return "";
  std::string html = "<thead><tr>";
  for (const SheetCell& cell : page.sheet.header) {
    html += fmt::format("<th scope=\"col\"{}>{}</th>",
                        cell.kind == SheetCell::Kind::number ? " class=\"number\"" : "",
                        xml_text(fmt::format("{}", fmt::join(headings_in(cell, page), " \\ "))));
  }
  return html + "</tr></thead>\n";
}

// With no '<' in it, no text can end the element.
std::string html_data(const nlohmann::json& data) {
  return "<script type=\"application/json\" id=\"data\">" +
         replace_all(data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "<", "\\u003c") +
         "</script>\n";
}

}  // namespace

// A grid or a running list is written out in full. Of any other table only the first lines are, and the
// script takes the rest from the data.
void write_html(const Export& table, std::ostream& out) {
  nlohmann::json data{{"positions", positions_of(table.rows)},
                      {"rows", nlohmann::json::array()},
                      {"linesShown", kLinesShownAtOnce}};
  const Page page = table.page();
  const bool has_script = !page.is_grid && table.layout.name != "list";
  std::string lines;
  Key key;
  nlohmann::json& rows = data["rows"];
  page.sheet.for_each([&](const SheetLine& line) {
    key.note_marks_in(line);
    if (rows.size() < kLinesShownAtOnce) lines += html_line(line);
    if (!has_script) return;
    rows.push_back(nlohmann::json::array());
    for (const SheetCell& cell : line) rows.back().push_back(cell.text);
  });

  std::string body =
      "<div class=\"scrolls\" tabindex=\"0\" role=\"region\" aria-label=\"The table\"><table "
      "id=\"table\">\n" +
      html_head(page) + "<tbody>\n" + lines + "</tbody></table></div>\n";
  if (rows.size() > kLinesShownAtOnce)
    body += "<noscript><p>These are the first rows. The others need JavaScript.</p></noscript>\n";
  for (const std::vector<std::string>& notes : {page.notes(), key.sentences(std::identity())}) {
    for (const std::string& note : notes) body += "<p class=\"note\">" + xml_text(note) + "</p>\n";
  }
  if (has_script) body += fmt::format("{}<script>\n{}</script>\n", html_data(data), kTableScript);
  out << web_page(page.caption.value_or(table.rows.table().name), body, page.provenance);
}

}  // namespace sylver
