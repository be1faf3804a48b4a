// Tables with commas, semicolons, tabs or bars between their cells: CSV, TSV and Markdown. RFC 4180 says what
// the cells are. This file adds what people do beyond it: titles, comments, and {9,11} without quotes.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "import/claims.hpp"
#include "import/csv_record.hpp"
#include "import/table_body.hpp"
#include "semigroup/markup.hpp"
#include "semigroup/notation.hpp"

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
  if (cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"')) cell = cell.substr(1, cell.size() - 2);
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

bool is_column_of_numbers(std::string_view name) {
  return std::ranges::count(kClaimedNumbers, name) + std::ranges::count(kClaimedMoves, name) > 0;
}

struct HeaderLine {
  /// At the header, or for a file without one just before its first row.
  LineCursor place;
  char separator;
  Cells headings;
};

std::optional<HeaderLine> header_at(const Reading& reading, const LineCursor& place) {
  const std::string_view line = trimmed(place.line());
  // A header may start with the heading "#", but "#Blok, positions" is a comment.
  if (starts_comment(line) && line.find_first_of("\t;,|") != 1) return std::nullopt;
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

// A title can look like a header, as "Positions" does. So of several such lines in a row the last counts,
// unless it has numbers, as the row "semigroup,4" does.
std::optional<HeaderLine> find_header(const Reading& reading) {
  std::optional<HeaderLine> found;
  for (LineCursor lines(reading.file().text); lines.next() && lines.number() <= kLatestHeaderLine;) {
    std::optional<HeaderLine> header = header_at(reading, lines);
    if (found && header && header->headings.size() <= found->headings.size() &&
        std::ranges::any_of(header->headings, is_bare_numbers))
      break;
    if (found && !header && !content_of(lines.line()).empty()) break;
    if (header && !(found && starts_comment(lines.line()))) found = std::move(header);
  }
  return found;
}

// Spaces, if there is no other outside the brackets.
char separator_of(std::string_view line) {
  if (line.find('\t') != std::string_view::npos) return '\t';
  std::string outside;
  int open = 0;
  for (const char c : without_markup(line.substr(0, line.find(" #")))) {
    open += open_brackets({&c, 1});
    if (open <= 0) outside += c;
  }
  const auto* separator =
      std::ranges::find_if(kSeparators, [&](char c) { return outside.find(c) != std::string::npos; });
  return separator == kSeparators.end() ? ' ' : *separator;
}

std::optional<HeaderLine> header_given_by_user(const Reading& reading) {
  const Cells& names = reading.consumer().given_names;
  for (LineCursor lines(reading.file().text); !names.empty() && lines.next();) {
    if (!content_of(lines.line()).empty())
      return HeaderLine{LineCursor(reading.file().text), separator_of(lines.line()), names};
  }
  return std::nullopt;
}

class DelimitedRows {
 public:
  DelimitedRows(Reading& reading, const HeaderLine& header)
      : reading_(reading),
        lines_(header.place),
        separator_(header.separator),
        has_outer_bars_(separator_ == '|' && trimmed(lines_.line()).starts_with('|')),
        is_separator_guessed_(lines_.number() == 0),
        body_(reading, std::max<std::size_t>(lines_.number(), 1), header.headings),
        names_(body_.header().names) {}

  void read() {
    while (lines_.next()) {
      line_ = lines_.number();
      text_ = lines_.line();
      if (text_.starts_with("```") || trimmed(text_).empty()) continue;
      if (has_outer_bars_ && text_.find('|') == std::string_view::npos) {
        reading_.skip_prose(line_, text_, "outside the table");
      } else if (starts_comment(text_) && !is_row_despite_its_mark()) {
        reading_.skip(line_);
      } else {
        read_row();
      }
    }
  }

 private:
  bool has_quoting() const { return !has_outer_bars_ && separator_ != ' '; }

  // Of one line by itself, whose last cell may go on in the next.
  Fields fields_of_line(std::string_view line) const {
    std::optional<Fields> fields = has_quoting() ? read_csv_record(line, separator_) : std::nullopt;
    return with_brackets_joined(
        fields ? std::move(*fields) : split_at(replace_all(line, "\"", ""), separator_), false);
  }

  // "#7,{4,5}" is a row whose first cell is "#7".
  bool is_row_despite_its_mark() {
    const Fields fields = fields_of_line(text_);
    const std::size_t key = body_.key_column();
    if (key >= fields.size()) return false;
    const std::string_view first = trimmed(fields.front().text);
    if (key == 0) return is_spreadsheet_error(first);
    const CsvField& cell = fields[key];
    if (!starts_bracketed_position(cell.text)) {
      if (!is_bare_numbers(cell.text)) return false;
      const bool is_like_prose =
          cell.text.starts_with(' ') || first.find(' ') == first.find_first_not_of("#%");
      if (is_like_prose && fields.size() < names_.size()) return false;
      if (!cell.is_quoted && !is_whole_number(first.substr(1)) && !is_spreadsheet_error(first)) {
        reading_.refuse_as_ambiguous(line_, text_, "a comment",
                                     "a row about " + in_quotes(trimmed(cell.text)),
                                     "Put the first cell of a row in quotes, or reword the comment");
      }
    }
    reading_.note(line_, "the line starts like a comment, but has the cells of a row and is read as one");
    return true;
  }

  // The record may go on beyond this line.
  Fields read_record() {
    if (!has_quoting()) {
      Fields fields = split_at(text_, separator_);
      if (has_outer_bars_ && trimmed(text_).starts_with('|')) fields.erase(fields.begin());
      return fields;
    }
    const std::string_view whole = reading_.file().text;
    std::string_view rest = whole.substr(text_.data() - whole.data());
    std::optional<Fields> record = read_csv_record(rest, separator_);
    if (!record) reading_.fail(line_, "a quote is not closed, or text follows a closing quote");
    while (lines_.line().data() + lines_.line().size() < rest.data() && lines_.next())
      refuse_row_within_cell();
    return std::move(*record);
  }

  // A ditto mark opens a quotation, and the next one closes it.
  void refuse_row_within_cell() const {
    const Fields fields = fields_of_line(replace_all(lines_.line(), "\"", ""));
    const std::size_t key = body_.key_column();
    if (key >= fields.size()) return;
    if (!starts_bracketed_position(fields[key].text) &&
        (fields.size() == 1 || !is_bare_numbers(fields[key].text)))
      return;
    reading_.refuse_as_ambiguous(lines_.number(), lines_.line(), "a row",
                                 fmt::format("part of a cell that a quote opens on line {}", line_),
                                 "Write out what a ditto mark stands for, or keep the cell on one line");
  }

  void read_row() {
    Fields fields = with_brackets_joined(read_record(), false);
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

  // A comment can follow the last cell of a row. Where further cells of the table follow, # is text, but for
  // a remark such as "N # checked, twice" in a column that holds no text.
  void drop_comment(Fields& fields) const {
    const std::size_t width = filled_width(fields);
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t start = comment_in(fields[column]);
      const bool is_in_last_column = column + 1 >= names_.size() || names_[column + 1].empty();
      if (start == std::string::npos || (start == 0 && column == 0)) continue;
      if (!is_in_last_column && column + 1 < width && !starts_remark(fields, column, start)) continue;
      fields[column].text.resize(start);
      fields.resize(column + 1);
      return;
    }
  }

  bool starts_remark(const Fields& fields, std::size_t column, std::size_t start) const {
    const std::string& name = names_[column];
    return (name == "position" || name == "outcome" || is_column_of_numbers(name)) && start > 0 &&
           fields[column].text.find(' ', start + 1) == start + 2 && fields[column + 1].text.starts_with(' ');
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

  // Under "position,note", the row "4,5" would be about {4}. Numbers that follow a lone one are therefore
  // taken for cells only where their headings call for numbers.
  void refuse_split_position(const Fields& fields) const {
    const std::size_t key = body_.key_column();
    if (names_[key] != "position" || (separator_ != ',' && separator_ != ';') || key >= fields.size()) return;
    if (filled_width(fields) > names_.size()) return;  // The cell without a heading will be named.
    const std::string_view first = trimmed(fields[key].text);
    if (fields[key].is_quoted || !is_whole_number(replace_all(first, "..", ""))) return;
    for (std::size_t column = key + 1; column < filled_width(fields); ++column) {
      const std::string cell = cell_of(fields[column], separator_);
      // In "4,5 12", the space may be what separates the columns.
      const bool may_be_two_cells =
          is_separator_guessed_ && cell.find(' ') != std::string::npos && is_digit(cell.front());
      const bool is_numbers =
          is_whole_number(replace_all(replace_all(replace_all(cell, "..", ""), " ", ""), "*", ""));
      const bool goes_on = (is_numbers && cell != "1" && cell.front() != '0') || may_be_two_cells ||
                           (column > key + 1 && cell.starts_with('['));
      if (fields[column].is_quoted || !goes_on) return;
      if (is_column_of_numbers(names_[column]) && !may_be_two_cells) continue;
      reading_.refuse_as_ambiguous(
          line_, text_,
          fmt::format("the position {{{}}} with {} under '{}'", first, in_quotes(cell), names_[column]),
          fmt::format("a position that starts {{{},{}", first,
                      split(cell_of(fields[key + 1], separator_), ' ').front()),
          "Put the position in quotes or braces, and # before a title");
    }
  }

  Reading& reading_;
  LineCursor lines_;
  char separator_;
  bool has_outer_bars_;
  bool is_separator_guessed_;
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
