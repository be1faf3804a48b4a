#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "print/export.hpp"
#include "print/formats/key.hpp"

namespace sylver {
namespace {

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : with_plain_spaces(text)) {
    if (std::string_view("\\`*_[]<>|$&~#!").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

void write_markdown(const Export& table, std::ostream& out) { write_markdown_page(table.page(), out); }

void write_markdown_page(const Page& page, std::ostream& out) {
  const Sheet& sheet = page.sheet;
  if (page.caption) out << "Table: " << markdown_text(*page.caption) << "\n\n";
  for (const SheetCell& cell : sheet.header)
    out << "| " << markdown_text(fmt::format("{}", fmt::join(headings_in(cell, page), " \\ "))) << ' ';
  out << "|\n";
  for (const SheetCell& cell : sheet.header) out << (cell.kind == SheetCell::Kind::number ? "|---:" : "|---");
  out << "|\n";
  Key key;
  sheet.for_each([&](const SheetLine& line) {
    if (page.is_grid || sheet.header.front().text.empty()) key.note_marks_in(line);
    for (const SheetCell& cell : line)
      out << "| " << (cell.kind == SheetCell::Kind::words ? markdown_text(cell.text) : cell.text) << ' ';
    out << "|\n";
  });
  for (const std::string& caveat : page.notes()) out << '\n' << caveat << '\n';
  for (const std::string& sentence : key.sentences(std::identity())) out << '\n' << sentence << '\n';
  // Two dashes would end the comment.
  if (!page.provenance.empty())
    out << "\n<!-- " << replace_all(replace_all(page.provenance, "--", "- -"), "--", "- -") << " -->\n";
}

}  // namespace sylver
