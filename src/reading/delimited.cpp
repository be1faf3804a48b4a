// Tables with commas, semicolons, tabs or bars between their cells: CSV, TSV and Markdown. RFC 4180 says what
// the cells are. This file adds what people do beyond it: titles, comments, and {9,11} without quotes.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reading/csv_record.hpp"
#include "reading/table_body.hpp"
#include "semigroup/notation.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLatestHeaderLine = 100;
constexpr std::array kSeparators{'\t', ';', ',', '|'};

using Fields = std::vector<CsvField>;

std::string cell_of(const CsvField& field, char separator) {
  std::string cell(trimmed(with_plain_spaces(field.text)));
  if (separator != '|') return cell;
  // Markdown's escapes, emphasis and code.
  cell = replace_all(replace_all(replace_all(cell, "\\\\", "\\"), "\\_", "_"), "`", "");
  while (cell.size() > 2 && cell.starts_with('*') && cell.ends_with('*'))
    cell = cell.substr(1, cell.size() - 2);
  return cell;
}

Cells cells_of(const Fields& fields, char separator) {
  Cells cells;
  cells.reserve(fields.size());
  for (const CsvField& field : fields) cells.push_back(cell_of(field, separator));
  return cells;
}

// Where a comment starts within a field, as in "P # even". In "50%" and "run#2" none does.
std::size_t comment_in(const CsvField& field) {
  if (field.is_quoted || is_spreadsheet_error(field.text)) return std::string::npos;
  return starts_comment(field.text) ? 0 : std::min(field.text.find(" #"), field.text.find(" %"));
}

std::size_t filled_width(const Fields& fields) {
  std::size_t width = fields.size();
  while (width > 0 && trimmed(fields[width - 1].text).empty()) --width;
  return width;
}

struct HeaderLine {
  /// At the header, or for a file without one just before its first row.
  LineCursor place;
  char separator;
  Cells headings;
};

std::optional<HeaderLine> header_at(const Reading& reading, const LineCursor& place) {
  const std::string_view line = trimmed(place.line());
  // A header may start with the heading "#", but "# positions, from Blok" is a comment.
  if (starts_comment(line) && line.substr(0, line.find_first_of("\t;,|")).find(' ') != std::string_view::npos)
    return std::nullopt;
  for (const char separator : kSeparators) {
    std::string_view text = place.line();
    Fields fields = read_csv_record(text, separator).value_or(Fields());
    for (CsvField& field : fields) {
      if (!starts_comment(field.text)) field.text = field.text.substr(0, comment_in(field));
    }
    Cells headings = cells_of(fields, separator);
    if (separator == '|' && line.starts_with('|') && !headings.empty()) headings.erase(headings.begin());
    if (TableBody::is_header(reading, headings)) return HeaderLine{place, separator, std::move(headings)};
  }
  return std::nullopt;
}

// A title can look like a header, as "Positions" does. So of several such lines in a row the last counts.
std::optional<HeaderLine> find_header(const Reading& reading) {
  std::optional<HeaderLine> found;
  for (LineCursor lines(reading.file().text); lines.next() && lines.number() <= kLatestHeaderLine;) {
    std::optional<HeaderLine> header = header_at(reading, lines);
    if (found && !header && !content_of(lines.line()).empty()) break;
    if (header && !(found && starts_comment(lines.line()))) found = std::move(header);
  }
  return found;
}

std::optional<HeaderLine> header_given_by_user(const Reading& reading) {
  const Cells& names = reading.consumer().given_names;
  LineCursor lines(reading.file().text);
  while (!names.empty() && lines.next() && content_of(lines.line()).empty()) {
  }
  const auto is_used = [&](char separator) { return lines.line().find(separator) != std::string_view::npos; };
  const auto* separator = std::ranges::find_if(kSeparators, is_used);
  if (separator == kSeparators.end()) return std::nullopt;
  return HeaderLine{LineCursor(reading.file().text), *separator, names};
}

class DelimitedRows {
 public:
  DelimitedRows(Reading& reading, const HeaderLine& header)
      : reading_(reading),
        lines_(header.place),
        separator_(header.separator),
        has_outer_bars_(separator_ == '|' && trimmed(lines_.line()).starts_with('|')),
        body_(reading, std::max<std::size_t>(lines_.number(), 1), header.headings),
        names_(body_.header().names) {}

  void read() {
    while (lines_.next()) {
      line_ = lines_.number();
      text_ = lines_.line();
      if (text_.starts_with("```") || trimmed(text_).empty()) continue;
      if (has_outer_bars_ && !trimmed(text_).starts_with('|')) {
        reading_.skip_prose(line_, text_, "outside the table");
      } else if (starts_comment(text_) && !is_row_despite_its_mark()) {
        reading_.skip(line_);
      } else {
        read_row();
      }
    }
  }

 private:
  // "#7,{4,5}" is a row whose first cell is "#7".
  bool is_row_despite_its_mark() {
    std::string_view text = text_;
    const Fields fields = read_csv_record(text, separator_).value_or(fields_before_open_quote());
    const std::size_t key = body_.key_column();
    if (key >= fields.size()) return false;
    if (key == 0) return is_spreadsheet_error(fields.front().text);
    const std::string cell(trimmed(without_markup(fields[key].text)));
    const bool is_bracketed = cell.find_first_of("{[<") == 0 || cell.starts_with("Numerical");
    if (!is_bracketed && (cell.empty() || !is_digit(cell.front()))) return false;
    if (!is_bracketed && trimmed(text_).find(' ') == 1) {
      if (fields.size() < names_.size()) return false;
      reading_.refuse_as_ambiguous(line_, text_, "a comment", "a row about " + in_quotes(cell),
                                   "Put the first cell of a row in quotes, or reword the comment");
    }
    reading_.note(line_, "the line starts like a comment, but has the cells of a row and is read as one");
    return true;
  }

  // Of a line whose last cell goes on in the next line.
  Fields fields_before_open_quote() const {
    std::string_view text = text_.substr(0, text_.rfind('"'));
    return read_csv_record(text, separator_).value_or(Fields());
  }

  void read_row() {
    // The record may go on beyond this line.
    const std::string_view whole = reading_.file().text;
    std::string_view rest = whole.substr(text_.data() - whole.data());
    std::optional<Fields> record = read_csv_record(rest, separator_);
    if (!record) reading_.fail(line_, "a quote is not closed, or text follows a closing quote");
    while (lines_.line().data() + lines_.line().size() < rest.data()) lines_.next();

    if (has_outer_bars_) record->erase(record->begin());
    Fields fields = with_brackets_joined(std::move(*record), false);
    if (filled_width(fields) > names_.size()) fields = with_brackets_joined(std::move(fields), true);
    drop_comment(fields);
    refuse_row_name(fields);
    refuse_split_position(fields);
    body_.add(line_, cells_of(fields, separator_));
  }

  // Without quotes, {9,11} falls into two fields. Words are joined only in a row that is too long without
  // that, so that a stray bracket in a note takes no cell away.
  Fields with_brackets_joined(Fields fields, bool joins_words) const {
    if (separator_ == '\t' || separator_ == '|') return fields;
    const auto continues_list = [&](const CsvField& field) {
      const std::string plain = without_markup(field.text);
      return !field.is_quoted && (joins_words || std::ranges::none_of(plain, is_letter));
    };
    Fields joined;
    for (std::size_t first = 0, last = 0; first < fields.size(); first = ++last) {
      std::string text = fields[first].text;
      int open = fields[first].is_quoted ? 0 : open_brackets(without_markup(text));
      while (open > 0 && last + 1 < fields.size() && continues_list(fields[last + 1])) {
        text += separator_ + fields[++last].text;
        open += open_brackets(without_markup(fields[last].text));
      }
      if (open > 0) text = fields[last = first].text;
      joined.push_back({std::move(text), fields[first].is_quoted});
    }
    return joined;
  }

  // A comment can follow the last cell of a row. Where further cells of the table follow, # is text.
  void drop_comment(Fields& fields) const {
    const std::size_t width = filled_width(fields);
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t start = comment_in(fields[column]);
      const bool is_in_last_column = column + 1 >= names_.size() || names_[column + 1].empty();
      if (start == std::string::npos || (start == 0 && column == 0)) continue;
      if (!is_in_last_column && column + 1 < width) continue;
      fields[column].text.resize(start);
      fields.resize(column + 1);
      return;
    }
  }

  // R writes the name of each row first, and no heading for it.
  void refuse_row_name(const Fields& fields) const {
    if (fields.size() != names_.size() + 1 || !is_whole_number(trimmed(fields.front().text))) return;
    const bool is_counted = reading_.report().rows == 0 && trimmed(fields.front().text) == "1";
    const bool has_position_next = trimmed(fields[1].text).starts_with('{');
    const bool is_spare_cell_empty = filled_width(fields) < fields.size();
    if (is_spare_cell_empty && !reading_.is_key(names_.front())) return;
    if (!fields.front().is_quoted && !is_counted && !has_position_next) return;
    reading_.refuse_as_ambiguous(
        line_, text_,
        fmt::format("a row whose {} is {}, with a cell to spare", names_.front(), fields[0].text),
        fmt::format("a row that is named {}, as R names them, and whose {} is {}", fields[0].text,
                    names_.front(), in_quotes(fields[1].text)),
        "Give every column a heading; in R, write with row.names = FALSE");
  }

  // Under "position,outcome,note", the row "4,5,N" would be about {4}.
  void refuse_split_position(const Fields& fields) const {
    const std::size_t key = body_.key_column();
    if (names_[key] != "position" || key + 1 >= std::min(fields.size(), names_.size())) return;
    const auto is_bare_number = [](const CsvField& field) {
      return !field.is_quoted && is_whole_number(trimmed(field.text));
    };
    if (separator_ != ',' || !is_bare_number(fields[key]) || !is_bare_number(fields[key + 1])) return;
    if (filled_width(fields) > names_.size()) return;  // The cell without a heading will be named.
    const std::string_view next = trimmed(fields[key + 1].text);
    const bool may_be_outcome_code = next == "0" || next == "1";
    if (names_[key + 1] != "outcome" || may_be_outcome_code) return;
    const std::string_view first = trimmed(fields[key].text);
    reading_.refuse_as_ambiguous(line_, text_,
                                 fmt::format("the position {{{}}} with the outcome {}", first, next),
                                 fmt::format("a position that starts {{{},{}", first, next),
                                 "Put a position with commas in quotes or braces");
  }

  Reading& reading_;
  LineCursor lines_;
  char separator_;
  bool has_outer_bars_;
  TableBody body_;
  const Cells& names_;
  /// The line on which the record at hand starts.
  std::size_t line_ = 0;
  std::string_view text_;
};

}  // namespace

bool read_delimited_table(Reading& reading) {
  std::optional<HeaderLine> header = find_header(reading);
  if (!header) header = header_given_by_user(reading);
  if (!header) return false;
  for (LineCursor lines(reading.file().text); lines.next() && lines.number() < header->place.number();) {
    if (starts_comment(lines.line()) || !content_of(lines.line()).empty())
      reading.skip_prose(lines.number(), lines.line(), "above the header");
  }
  // A lone heading stands over a list, whose commas separate no cells.
  if (names_of_headings(header->headings) == Cells{"position"} &&
      !trimmed(header->place.line()).starts_with('|')) {
    read_notation_lines(reading, header->place);
  } else {
    DelimitedRows(reading, *header).read();
  }
  return true;
}

}  // namespace sylver
