#include "import/reading.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "import/csv_record.hpp"
#include "import/marks.hpp"
#include "semigroup/markup.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostLinesListed = 10;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kOpeningBrackets = "{[<(";

std::string name_of_heading(std::string_view heading) {
  static const std::map<std::string, std::string> kOurNames{{"generators", "position"},
                                                            {"semigroup", "position"},
                                                            {"result", "outcome"},
                                                            {"n/p", "outcome"},
                                                            {"p/n", "outcome"},
                                                            {"complete", "moves_complete"},
                                                            {"frobenius_number", "frobenius"}};
  // Our printed tables add these words in a census with gcd 2.
  const std::string words = replace_all(replace_all(lower_case(heading), " (half)", ""), " (whole)", "");
  const std::string name = replace_all(replace_all(trimmed(words), " ", "_"), "-", "_");
  return kOurNames.contains(name) ? kOurNames.at(name) : name;
}

bool ends_with_star(std::string_view cell) {
  const std::string plain = without_markup(cell);
  const std::size_t last = plain.find_last_not_of(" ,;.}");
  return last != std::string::npos && plain[last] == '*';
}

// As in "4,5,N" and "6,N". The year of "2021, 3rd edition" is alone, since 3rd is a word.
bool starts_with_bare_position(std::string_view line) {
  int numbers = 0;
  for (const CsvField& word : split_at(replace_all(replace_all(line, ",", " "), ";", " "), ' ')) {
    if (!is_bare_numbers(word.text))
      return numbers == 1 && read_outcome_mark(word.text).value_or(Outcome::unknown) != Outcome::unknown;
    if (++numbers == 2) return true;
  }
  return false;
}

// In "[1] T. Blok" and "Blok, (2021)" the brackets hold a citation.
bool is_citation(std::string_view cell, bool is_first) {
  const std::size_t end = cell.find_first_not_of(kDigits, 1);
  if (cell.find_first_of("[(") != 0 || cell.find_first_of("])") != end || end == std::string_view::npos)
    return false;
  const std::string_view rest = trimmed(cell.substr(end + 1));
  return !is_first || (!rest.empty() && is_letter(rest.front()) && !read_outcome_mark(rest));
}

bool may_be_row(std::string_view line) {
  const std::string plain = replace_all(without_markup(replace_all(content_of(line), "\t", "|")), "\"", " ");
  const std::size_t start = plain.find_last_of(",;|&", plain.find_first_of(kOpeningBrackets)) + 1;
  const std::string_view cell = trimmed(std::string_view(plain).substr(start));
  return (starts_bracketed_position(cell) && !is_citation(cell, start == 0)) ||
         starts_with_bare_position(replace_all(plain, "|", " "));
}

bool is_markdown_comment(std::string_view text) {
  return trimmed(text).starts_with("<!--") && trimmed(text).ends_with("-->");
}

}  // namespace

std::optional<std::size_t> Header::column(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  if (const auto twin = std::find(found + 1, names.end(), name); twin != names.end()) {
    throw InputError(fmt::format("the columns {} and {} both mean '{}'; keep one", found - names.begin() + 1,
                                 twin - names.begin() + 1, name));
  }
  return found - names.begin();
}

bool Header::has(std::string_view name) const { return std::ranges::find(names, name) != names.end(); }

Cells names_of_headings(const Cells& headings) {
  Header header;
  for (const std::string& heading : headings) header.names.push_back(name_of_heading(heading));
  // "positions" heads the positions themselves, but in a census it follows the genus and counts them.
  const bool has_verdicts =
      header.has("outcome") || header.has("winning_moves") || header.has("winning_move");
  bool is_count = header.has("p_positions") || header.has("quiet_ends");
  for (std::string& name : header.names) {
    is_count |= !has_verdicts && (name == "genus" || name == "frobenius");
    if (name == "positions" && !is_count) name = "position";
  }
  return header.names;
}

bool starts_comment(std::string_view text) {
  return trimmed(text).starts_with('#') || trimmed(text).starts_with('%') || is_markdown_comment(text);
}

std::string content_of(std::string_view line) {
  if (line.starts_with("```") || is_markdown_comment(line)) return "";
  const std::string_view content = trimmed(line.substr(0, line.find_first_of("#%")));
  return with_plain_spaces(content).find_first_not_of(" ,;|\"") == std::string::npos ? ""
                                                                                     : std::string(content);
}

bool is_spreadsheet_error(std::string_view text) {
  const std::initializer_list<std::string_view> errors{"#N/A",  "#REF!",   "#VALUE!", "#NAME?",
                                                       "#NUM!", "#DIV/0!", "#NULL!"};
  return std::ranges::any_of(errors,
                             [&](std::string_view error) { return trimmed(text).starts_with(error); });
}

bool is_bare_numbers(std::string_view cell) {
  const std::string plain = without_markup(cell);
  return trimmed(plain).find_first_of(kDigits) == 0 &&
         plain.find_first_not_of("0123456789,;.* ") == std::string::npos;
}

bool starts_bracketed_position(std::string_view cell) {
  const std::string plain = replace_all(lower_case(without_markup(cell)), "gap>", "");
  const std::size_t bracket = plain.find_first_of(kOpeningBrackets);
  const std::size_t inside = plain.find_first_not_of("{[<( ", bracket);
  if (inside == std::string::npos) return false;
  std::string_view before = trimmed(std::string_view(plain).substr(0, bracket));
  const bool is_named =
      before.find('=') != std::string_view::npos &&
      std::ranges::all_of(trimmed(before.substr(0, before.find_first_of(":='"))), is_name_character);
  if (is_named) before = trimmed(before.substr(before.find('=') + 1));
  if (before == "numericalsemigroup" || before.starts_with("numericalsemigroupby")) return true;
  if (!before.empty() && !is_bare_numbers(before)) return false;
  // Prose has the other brackets too, as in "(3rd edition)".
  if (plain[bracket] == '{' || plain[bracket] == '<') return is_digit(plain[inside]) || plain[inside] == '}';
  return is_bare_numbers(plain.substr(inside, plain.find_first_of("}]>)", inside) - inside));
}

bool Reading::is_key(const std::string& name) const {
  return name == "position" || std::ranges::find(consumer_.key_names, name) != consumer_.key_names.end();
}

void Reading::set_header(std::size_t line, const Cells& names) {
  if (header_ && header_->names == names) return;
  at_line(file_.name, line, [&] {
    const Header& header = header_.emplace(Header{names});
    position_column_ = header.column("position");
    if (consumer_.start) consumer_.start(header);
  });
}

void Reading::add_row(std::size_t line, const Cells& cells, std::optional<Position> position) {
  at_line(file_.name, line, [&] {
    if (!position && position_column_) position = Position::parse(cells.at(*position_column_));
    const bool has_star = position_column_ && ends_with_star(cells.at(*position_column_));
    consumer_.add({line, std::move(position), cells, has_star});
  });
  ++report_.rows;
}

void Reading::skip(std::size_t line) {
  ++report_.skipped_lines;
  if (report_.first_skipped.size() < kMostLinesListed) report_.first_skipped.push_back(line);
}

void Reading::skip_prose(std::size_t line, std::string_view text, std::string_view where) {
  if (may_be_row(text))
    fail(line, fmt::format("a position stands {}; move it into the table, or put # before it", where));
  skip(line);
}

void Reading::note(std::size_t line, std::string_view text) {
  if (report_.notes.size() < kMostLinesListed)
    report_.notes.push_back(fmt::format("{}:{}: {}", file_.name, line, text));
}

void Reading::fail(std::size_t line, std::string_view cause) const {
  throw LocatedError(file_.name, line, cause);
}

void Reading::refuse_as_ambiguous(std::size_t line, std::string_view text, std::string_view first,
                                  std::string_view second, std::string_view remedy) const {
  fail(line, fmt::format("{} is ambiguous: it may be {}, or {}. {}", in_quotes(trimmed(text)), first, second,
                         remedy));
}

}  // namespace sylver
