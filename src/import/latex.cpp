// A tabular, longtable or array of LaTeX. What stands around it is passed over.
#include <algorithm>
#include <array>
#include <utility>

#include "base/text/strings.hpp"
#include "import/table_body.hpp"

namespace sylver {
namespace {

bool has_environment(std::string_view line, std::string_view command) {
  constexpr std::array kEnvironments{"{tabular", "{longtable", "{array"};
  return line.find(command) != std::string_view::npos &&
         std::ranges::any_of(kEnvironments, [&](const char* name) {
           return line.find(std::string(command) + name) != std::string_view::npos;
         });
}

// A backslash takes the next character with it.
std::size_t find_unescaped(std::string_view text, std::string_view mark) {
  for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(mark)) return at;
  }
  return std::string_view::npos;
}

std::string without_rules(std::string text) {
  for (const char* rule : {"\\toprule", "\\midrule", "\\bottomrule", "\\hline", "\\endfirsthead", "\\endhead",
                           "\\endfoot", "\\endlastfoot"})
    text = replace_all(text, rule, " ");
  return std::string(trimmed(text));
}

std::string plain_cell(std::string_view written) {
  std::string cell = replace_all(replace_all(with_plain_spaces(written), "$", ""), "\\_", "_");
  cell = trimmed(replace_all(cell, "\\backslash", "\\"));
  for (const std::string_view font : {"\\textbf{", "\\emph{", "\\text{", "\\mathbf{"}) {
    if (cell.starts_with(font) && cell.ends_with('}'))
      cell = cell.substr(font.size(), cell.size() - font.size() - 1);
  }
  return cell;
}

class LatexRows {
 public:
  explicit LatexRows(Reading& reading) : reading_(reading) {}

  void read() {
    bool is_inside = false;
    for (LineCursor lines(reading_.file().text); lines.next();) {
      std::string_view text = lines.line().substr(0, find_unescaped(lines.line(), "%"));
      if (has_environment(text, "\\begin")) {
        if (text.find('&') != std::string_view::npos)
          reading_.fail(lines.number(), "a row stands on the line of \\begin; give it a line of its own");
        is_inside = true;
      } else if (!is_inside || starts_comment(lines.line())) {
        if (!trimmed(lines.line()).empty()) reading_.skip_prose(lines.number(), text, "outside the table");
      } else {
        is_inside = !has_environment(text, "\\end");
        add_text(lines.number(), is_inside ? text : text.substr(0, text.find("\\end{")));
        if (!is_inside) end_row();
      }
    }
    if (is_inside) reading_.fail(line_, "the table has no \\end");
    if (!body_) reading_.fail(line_, "the table has no header that names its positions, such as 'position'");
  }

 private:
  void add_text(std::size_t line, std::string_view text) {
    while (true) {
      const std::size_t end = find_unescaped(text, "\\\\");
      if (row_.empty()) line_ = line;
      const std::string part = without_rules(std::string(text.substr(0, end)));
      row_ += row_.empty() || part.empty() ? part : " " + part;
      if (end == std::string_view::npos) return;
      end_row();
      text.remove_prefix(end + 2);
    }
  }

  void end_row() {
    const std::string row = std::exchange(row_, "");
    if (row.empty()) return;
    Cells cells;
    for (std::size_t start = 0, end = 0; start <= row.size(); start = end + 1) {
      const std::string_view rest = std::string_view(row).substr(start);
      end = start + std::min(find_unescaped(rest, "&"), rest.size());
      cells.push_back(plain_cell(rest.substr(0, end - start)));
    }
    if (body_) return body_->add(line_, std::move(cells));
    if (!TableBody::is_header(reading_, cells)) return reading_.skip_prose(line_, row, "above the header");
    body_.emplace(reading_, line_, cells);
  }

  Reading& reading_;
  std::optional<TableBody> body_;
  /// The row so far, which may span lines, and the line on which it starts.
  std::string row_;
  std::size_t line_ = 1;
};

}  // namespace

bool read_latex_table(Reading& reading) {
  for (LineCursor lines(reading.file().text); lines.next();) {
    if (starts_comment(lines.line()) || !has_environment(lines.line(), "\\begin")) continue;
    LatexRows(reading).read();
    return true;
  }
  return false;
}

}  // namespace sylver
