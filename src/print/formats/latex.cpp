// A fragment for \input: a booktabs table, or a longtable where that would not fit a page. A grid that is
// wider than the text of amsart is set in small type, and cut into panels of columns.
#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "print/formats/key.hpp"
#include "print/formats/latex_text.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLinesOnAPage = 36;

// In points.
constexpr double kTextWidth = 360;
struct Type {
  double size;
  double between_columns;
  const char* commands;
};
/// The largest that a document is likely to have.
constexpr Type kOrdinaryType{12, 12, ""};
constexpr Type kSmallType{8, 6, "\\fontsize{8}{10}\\selectfont\\setlength{\\tabcolsep}{3pt}\n"};

/// One table of LaTeX.
struct Panel {
  Sheet sheet;
  /// The letters of `tabular`.
  std::string alignment;
  std::string title{};
  const char* type_commands = "";
  bool is_continued = false;
};

std::string latex_line(const SheetLine& line) {
  std::string text;
  for (const SheetCell& cell : line) {
    // A list that is wider than the page stands in a paragraph, and breaks after its commas.
    const bool is_long = printed_width(cell.text) * kSmallType.size > kTextWidth * 2 / 3 &&
                         cell.kind == SheetCell::Kind::mathematics;
    text += (&cell == &line.front() ? "" : " & ") +
            (is_long ? replace_all(latex_cell(cell), ",", ",\\hfil\\penalty0\\hfilneg ") : latex_cell(cell));
  }
  return text + " \\\\\n";
}

char alignment_of(const SheetCell& heading, const Page& page) {
  return heading.kind == SheetCell::Kind::number ? 'r' : page.is_grid ? 'c' : 'l';
}

std::string notes_under(const Page& page, const Key& key) {
  std::vector<std::string> notes = page.notes();
  for (std::string& note : notes) note = latex_text(note);
  const auto as_mathematics = [](const std::string& mark) {
    return latex_cell({mark, SheetCell::Kind::mathematics});
  };
  std::ranges::move(key.sentences(as_mathematics), std::back_inserter(notes));
  return notes.empty()
             ? ""
             : fmt::format("\\par\\smallskip{{\\centering\\footnotesize {}\\par}}\n", fmt::join(notes, " "));
}

void write_panel(const Panel& panel, const Page& page, std::ostream& out) {
  std::vector<std::string> headings;
  for (const SheetCell& cell : panel.sheet.header) headings.push_back(latex_heading(cell, page));
  const std::string head = std::ranges::all_of(headings, &std::string::empty)
                               ? "\\toprule\n"
                               : fmt::format("\\toprule\n{} \\\\\n\\midrule\n", fmt::join(headings, " & "));
  const std::string continued =
      panel.is_continued ? "{\\centering\\itshape Continued\\par}\\smallskip\n" : "";

  // The first lines wait until it is known whether more follow.
  std::string waiting;
  std::size_t lines = 0;
  Key key;
  panel.sheet.for_each([&](const SheetLine& line) {
    waiting += latex_line(line);
    key.note_marks_in(line);
    if (++lines == kLinesOnAPage + 1) {
      out << "% Needs \\usepackage{booktabs,longtable}.\n"
          << (*panel.type_commands != '\0' ? "\\begingroup" : "") << panel.type_commands
          << (panel.is_continued ? "\\addtocounter{table}{-1}\n" : "")
          << fmt::format(
                 "\\begin{{longtable}}{{{}}}\n{}{}\\endfirsthead\n{}\\endhead\n\\bottomrule\n\\endfoot\n",
                 panel.alignment, panel.title.empty() ? "" : panel.title + " \\\\\n", head, head);
    }
    if (lines > kLinesOnAPage) out << std::exchange(waiting, "");
  });

  if (lines > kLinesOnAPage) {
    out << "\\end{longtable}\n"
        << (*panel.type_commands != '\0' ? "\\endgroup\n" : "") << notes_under(page, key);
    return;
  }
  out << "% Needs \\usepackage{booktabs}.\n\\begin{table}[htbp]\n\\centering\n"
      << (panel.title.empty() ? continued : panel.title + "\n\\smallskip\n") << panel.type_commands
      << fmt::format("\\begin{{tabular}}{{{}}}\n{}{}\\bottomrule\n\\end{{tabular}}\n{}\\end{{table}}\n",
                     panel.alignment, head, waiting, notes_under(page, key));
}

/// Cuts a grid into panels that each repeat its first column.
class GridPanels {
 public:
  explicit GridPanels(const Page& page)
      : page_(page), lines_{page.sheet.header}, widths_(page.sheet.header.size()) {
    page.sheet.for_each([&](const SheetLine& line) { lines_.push_back(line); });
    for (const SheetLine& line : lines_) {
      for (std::size_t column = 0; column < line.size(); ++column)
        widths_[column] = std::max(widths_[column], printed_width(line[column].text));
    }
    if (end_of_panel(1) < widths_.size() || width_of(0) + width_of(widths_.size() - 1) > kTextWidth)
      type_ = kSmallType;
  }

  void write(const std::string& title, std::ostream& out) const {
    // LaTeX fails if too many tables wait for a page.
    constexpr int kMostWaitingTables = 12;
    int count = 0;
    for (std::size_t begin = 1; begin < widths_.size() || count == 0; begin = end_of_panel(begin)) {
      Panel panel = panel_of(begin, std::min(end_of_panel(begin), widths_.size()));
      panel.is_continued = count > 0;
      if (count == 0) panel.title = title;
      write_panel(panel, page_, out);
      if (++count % kMostWaitingTables == 0) out << "\\clearpage\n";
    }
  }

 private:
  double width_of(std::size_t column) const { return widths_[column] * type_.size + type_.between_columns; }

  std::size_t end_of_panel(std::size_t begin) const {
    double width = width_of(0);
    std::size_t end = begin;
    while (end < widths_.size() && (width += width_of(end)) <= kTextWidth) ++end;
    return std::max(end, begin + 1);
  }

  // A line with nothing in these columns is left out.
  Panel panel_of(std::size_t begin, std::size_t end) const {
    const auto part_of = [begin, end](const SheetLine& line) {
      SheetLine part{line.front()};
      for (std::size_t column = begin; column < end; ++column) part.push_back(line[column]);
      return part;
    };
    const auto for_each = [this, part_of](const std::function<void(const SheetLine&)>& visit) {
      for (const SheetLine& line : std::span(lines_).subspan(1)) {
        const SheetLine part = part_of(line);
        if (std::any_of(part.begin() + 1, part.end(),
                        [](const SheetCell& cell) { return !cell.text.empty(); }))
          visit(part);
      }
    };
    Panel panel{{part_of(lines_.front()), for_each}, "", "", type_.commands};
    for (const SheetCell& heading : panel.sheet.header) panel.alignment += alignment_of(heading, page_);
    if (const double room = kTextWidth - width_of(0); begin < end && width_of(begin) > room)
      panel.alignment = fmt::format("rp{{{:.0f}pt}}", room - type_.between_columns - 1);
    return panel;
  }

  const Page& page_;
  /// The header first.
  std::vector<SheetLine> lines_;
  std::vector<double> widths_;
  Type type_ = kOrdinaryType;
};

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
  std::string title;
  if (page.caption) {
    title = fmt::format("\\caption{{{}}}{}",
                        page.is_caption_latex ? *page.caption : latex_text(*page.caption, page.warn),
                        page.label ? "\\label{" + *page.label + "}" : "");
  }
  if (page.is_grid) {
    GridPanels(page).write(title, out);
  } else {
    Panel panel{page.sheet, "", title};
    for (const SheetCell& heading : page.sheet.header) panel.alignment += alignment_of(heading, page);
    write_panel(panel, page, out);
  }
  if (!page.provenance.empty()) out << "% " << page.provenance << '\n';
}

}  // namespace sylver
