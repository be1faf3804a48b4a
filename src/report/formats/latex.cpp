// A fragment for \input: a booktabs table, or a longtable where that would not fit a page.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/export.hpp"
#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLinesOnAPage = 36;

std::string latex_text(std::string_view text) {
  static const std::map<char, std::string> kSpelled{{'\\', "\\textbackslash{}"},
                                                    {'~', "\\textasciitilde{}"},
                                                    {'^', "\\textasciicircum{}"},
                                                    {'<', "\\textless{}"},
                                                    {'>', "\\textgreater{}"},
                                                    {'|', "\\textbar{}"},
                                                    {'[', "{[}"},
                                                    {']', "{]}"},
                                                    {'`', "\\textasciigrave{}"},
                                                    {'"', "''"}};
  std::string escaped;
  for (const char c : with_plain_spaces(text)) {
    if (kSpelled.contains(c)) {
      escaped += kSpelled.at(c);
    } else if (static_cast<unsigned char>(c) >= ' ' && c != '\x7f') {
      escaped.append(std::string_view("#$%&_{}").find(c) != std::string_view::npos ? "\\" : "").append(1, c);
    }
  }
  return escaped;
}

std::string latex_cell(const SheetCell& cell) {
  if (cell.kind == SheetCell::Kind::words || cell.text.empty()) return latex_text(cell.text);
  if (cell.kind == SheetCell::Kind::number && cell.text.front() != '-') return cell.text;
  return "$" +
         replace_all(
             replace_all(replace_all(replace_all(cell.text, "{", "\\{"), "}", "\\}"), "...", "\\ldots"), "[]",
             "[\\,]") +
         "$";
}

std::string latex_line(const SheetLine& line) {
  std::string text;
  for (const SheetCell& cell : line) text += (&cell == &line.front() ? "" : " & ") + latex_cell(cell);
  return text + " \\\\\n";
}

// Single letters are variables.
std::string latex_heading(const std::string& name, const Schema& schema) {
  std::string text;
  for (const std::string& part : split(name, '\\')) {
    text += text.empty() ? "" : " $\\backslash$ ";
    text +=
        part.size() == 1 && is_letter(part.front()) ? "$" + part + "$" : latex_text(heading_of(part, schema));
  }
  return text;
}

std::string title_of(const Page& page) {
  if (!page.caption) return "";
  return "\\caption{" + latex_text(*page.caption) + "}" + (page.label ? "\\label{" + *page.label + "}" : "");
}

}  // namespace

void check_label(const std::optional<std::string>& label) {
  const auto is_plain = [](char c) { return is_name_character(c) || c == ':' || c == '-' || c == '.'; };
  if (label && !std::all_of(label->begin(), label->end(), is_plain))
    throw InputError("--label: " + in_quotes(*label) + " is no label; use letters, digits and : - . _");
}

void write_latex(const Export& table, std::ostream& out) {
  Page page = table.page();
  if (page.label && !page.caption) page.caption = table.rows.table().name;
  write_latex_page(page, out);
}

void write_latex_page(const Page& page, std::ostream& out) {
  check_label(page.label);
  const std::string title = title_of(page);
  const Sheet& sheet = page.sheet;
  std::string columns;
  std::string head = "\\toprule\n";
  for (const SheetCell& cell : sheet.header) {
    head += (columns.empty() ? "" : " & ") + latex_heading(cell.text, page.schema);
    columns += cell.kind == SheetCell::Kind::number ? 'r' : page.is_grid ? 'c' : 'l';
  }
  head += " \\\\\n\\midrule\n";

  // The first lines wait until it is known whether more follow.
  std::string waiting;
  std::size_t lines = 0;
  bool has_dots = false;
  sheet.for_each([&](const SheetLine& line) {
    waiting += latex_line(line);
    has_dots |= std::any_of(line.begin(), line.end(),
                            [](const SheetCell& cell) { return cell.text.ends_with("...]"); });
    if (++lines == kLinesOnAPage + 1) {
      out << fmt::format(
          "% Needs "
          "\\usepackage{{booktabs,longtable}}.\n\\begin{{longtable}}{{{}}}\n{}{}\\endfirsthead\n{}"
          "\\endhead\n\\bottomrule\n\\endfoot\n",
          columns, title.empty() ? "" : title + " \\\\\n", head, head);
    }
    if (lines <= kLinesOnAPage) return;
    out << waiting;
    waiting.clear();
  });

  std::vector<std::string> caveats = page.notes();
  if (has_dots) caveats.emplace_back("A list that ends in dots may lack winning moves.");
  std::string notes;
  for (const std::string& caveat : caveats) notes += (notes.empty() ? "" : " ") + latex_text(caveat);
  if (!notes.empty()) notes = "\\par\\smallskip{\\centering\\footnotesize " + notes + "\\par}\n";
  if (lines > kLinesOnAPage) {
    out << "\\end{longtable}\n" << notes;
    return;
  }
  out << fmt::format(
      "% Needs "
      "\\usepackage{{booktabs}}.\n\\begin{{table}}[htbp]\n\\centering\n{}\\begin{{tabular}}{{{}}}\n{}{}"
      "\\bottomrule\n\\end{{tabular}}\n{}\\end{{table}}\n",
      title.empty() ? "" : title + "\n\\smallskip\n", columns, head, waiting, notes);
}

}  // namespace sylver
