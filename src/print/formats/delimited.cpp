// CSV, as in RFC 4180, and TSV.
#include <charconv>

#include "base/text/strings.hpp"
#include "print/export.hpp"

namespace sylver {
namespace {

void append_field(std::string& line, std::string text, char separator) {
  // A spreadsheet would run text that starts like a formula.
  double number = 0;
  const bool is_number =
      text.size() > 1 && text.front() == '-' && is_digit(text[1]) &&
      std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
  if (!text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos &&
      !is_number)
    text.insert(0, 1, '\'');
  const bool needs_quotes = text.find_first_of(std::string{separator, '"', '\n', '\r'}) != std::string::npos;
  line += needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
  line += separator;
}

void write_delimited(const Export& table, std::ostream& out, char separator) {
  std::string text;
  const auto write_line = [&](const SheetLine& line) {
    text.clear();
    for (const SheetCell& cell : line) append_field(text, cell.text, separator);
    // Readers skip a blank line.
    if (text.size() == 1) text = "\"\" ";
    text.back() = '\n';
    out << text;
  };
  const Sheet sheet = table.sheet(false);
  write_line(sheet.header);
  sheet.for_each(write_line);
}

}  // namespace

void write_csv(const Export& table, std::ostream& out) { write_delimited(table, out, ','); }
void write_tsv(const Export& table, std::ostream& out) { write_delimited(table, out, '\t'); }

}  // namespace sylver
