// Positions without a table around them:
//
//   4 5 11                              one a line, in any notation of Position::parse
//   {7,9} [19,24]    {6}: N [4]         with what is claimed of them, as the literature has it
//   {8,10,22}*                          a star marks a long position
//   [ [ 4, 5, 7 ], [ 5 .. 9 ] ]         GAP's lists, which it wraps over several lines
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "import/marks.hpp"
#include "import/reading.hpp"
#include "semigroup/markup.hpp"
#include "semigroup/notation.hpp"

namespace sylver {
namespace {

constexpr std::string_view kNoHeader =
    "Write the position in braces, or add a header line that names the columns";

bool take(std::string_view& text, std::string_view word) {
  const bool found = trimmed(text).starts_with(word);
  if (found) text = trimmed(text).substr(word.size());
  return found;
}

void skip_punctuation(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" ,;:=.|"), text.size()));
}

// The characters with which `text` starts that are among `allowed`.
std::string_view take_all_of(std::string_view& text, std::string_view allowed) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(allowed));
  text.remove_prefix(taken.size());
  return trimmed(taken);
}

/// What follows a position, as cells.
struct Remarks {
  Cells names{"position"};
  Cells cells{""};

  void add(const char* name, std::string_view cell) {
    if (cell.empty()) return;
    names.emplace_back(name);
    cells.emplace_back(cell);
  }
  bool has(const char* name) const { return std::ranges::find(names, name) != names.end(); }
};

// The rest of a line of `sylver solve --file`. Other words could say anything, so they make it false.
bool read_our_sentences(std::string_view text, Remarks& remarks) {
  if (take(text, "N: the player to move wins.")) {
    remarks.add("outcome", "N");
  } else if (take(text, "P: the player to move loses.")) {
    remarks.add("outcome", "P");
  } else if (take(text, "unknown: it is not proved who wins.")) {
    remarks.add("outcome", "unknown");
  } else {
    return false;
  }
  if (take(text, "Winning move:") || take(text, "Winning moves:")) {
    remarks.add("winning_moves", take_all_of(text, "0123456789, "));
    if (take(text, "; no other move wins.")) {
      remarks.add("moves_complete", "true");
    } else if (!take(text, "; others may win too.")) {
      return false;
    }
  }
  take(text, "No winning move is named: the list is incomplete.");
  if (take(text, "Nim value:")) {
    remarks.add("nim_value", take_all_of(text, "0123456789 "));
    take(text, ".");
  }
  if (take(text, "Cut short by ")) {
    take_all_of(text, "abcdefghijklmnopqrstuvwxyz :()-");
    take(text, ".");
  }
  return trimmed(text).empty();
}

// Absent if there is anything else.
std::optional<Remarks> remarks_in(std::string_view text) {
  Remarks remarks;
  if (take(text, "^{*}") || take(text, "^*") || take(text, "*")) remarks.add("long", "true");
  skip_punctuation(text);
  if (take(text, "is ")) return read_our_sentences(text, remarks) ? std::optional(remarks) : std::nullopt;
  const std::string_view word = text.substr(0, text.find_first_of(" ,;:.|["));
  if (!word.empty() && !read_outcome_mark(word)) return std::nullopt;
  remarks.add("outcome", word);
  text.remove_prefix(word.size());
  skip_punctuation(text);
  if (text.starts_with('[') && text.find(']') != std::string_view::npos) {
    remarks.add("winning_moves", text.substr(0, text.find(']') + 1));
    text.remove_prefix(text.find(']') + 1);
    skip_punctuation(text);
  }
  return text.empty() ? std::optional(remarks) : std::nullopt;
}

enum class Separator : std::uint8_t { space, comma, semicolon, quoted_cell, tab };

Separator separator_in(std::string_view between) {
  const auto has = [&](char c) { return between.find(c) != std::string_view::npos; };
  if (has('"')) return Separator::quoted_cell;
  if (has(',') || has(';')) return has(';') ? Separator::semicolon : Separator::comma;
  return has('\t') ? Separator::tab : Separator::space;
}

// Where the numbers of a line have separators of several kinds, as in "4,5 11": the place of the first that
// is unlike those before it.
std::optional<std::size_t> change_of_separator(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  std::optional<Separator> first;
  for (std::size_t end = text.find_first_not_of(kDigits, text.find_first_of(kDigits)); end < text.size();) {
    const std::size_t next = text.find_first_of(kDigits, end);
    if (next == std::string_view::npos) break;
    const std::string_view between = text.substr(end, next - end);
    if (between.find('.') == std::string_view::npos) {
      if (first && first != separator_in(between)) return end;
      first = separator_in(between);
    }
    end = text.find_first_not_of(kDigits, next);
  }
  return std::nullopt;
}

class NotationLines {
 public:
  NotationLines(Reading& reading, LineCursor lines)
      : reading_(reading), lines_(lines), is_under_heading_(lines.number() > 0) {}

  void read() {
    for (bool follows_command = false; lines_.next();) {
      line_ = lines_.number();
      if (is_spreadsheet_error(lines_.line()))
        reading_.fail(line_, in_quotes(lines_.line()) + " is not a position");
      if (starts_comment(lines_.line())) reading_.skip(line_);
      const std::string content = content_of(lines_.line());
      if (content.empty()) continue;
      std::string_view text = content;
      const bool is_echo =
          follows_command && (text.starts_with("<Numerical") || text.starts_with("<Modular") ||
                              text.starts_with("<Proportionally"));
      follows_command = take(text, "gap>");
      if (is_echo || is_heading_again(text)) {
        reading_.skip(line_);
      } else if (!trimmed(text).empty()) {
        read_statement(with_wrapped_lines(std::string(trimmed(text))));
      }
    }
  }

 private:
  bool is_heading_again(std::string_view text) const {
    return is_under_heading_ && names_of_headings({replace_all(text, "\"", "")}) == Cells{"position"};
  }

  // A list goes on in the next line only where it visibly does, so that a missing bracket joins no two rows.
  std::string with_wrapped_lines(std::string text) {
    for (int open = open_brackets(without_markup(text)); open > 0;) {
      LineCursor next = lines_;
      if (!next.next()) break;
      const std::string content = content_of(next.line());
      std::string_view more = content;
      take(more, "> ");
      const bool goes_on = std::string_view(",[{(<.").find(text.back()) != std::string_view::npos ||
                           trimmed(more).find_first_of(",]}).") == 0;
      if (!goes_on || more.empty()) break;
      text.append("\n").append(more);
      open += open_brackets(without_markup(more));
      lines_ = next;
    }
    return text;
  }

  void read_statement(std::string_view text) {
    const std::string_view outer =
        trimmed(text.substr(text.find(":=") == std::string_view::npos ? 0 : text.find(":=") + 2));
    const std::string_view inner = trimmed(outer.substr(std::min<std::size_t>(outer.size(), 1)));
    const bool is_list_of_positions = outer.find_first_of("[{") == 0 &&
                                      (inner.find_first_of("[{(<") == 0 || inner.starts_with("Numerical"));
    if (!is_list_of_positions) return read_position(text);

    // The name of the list says as much of each item.
    const std::string name(text.substr(0, outer.data() - text.data()));
    int open = 0;
    std::size_t start = 1;
    for (std::size_t at = 0, line = line_; at < outer.size(); ++at) {
      if (outer[at] == '\n') ++line;
      if (at == start && trimmed(outer.substr(at, 1)).empty()) ++start;
      if (at == start) line_ = line;
      open += outer.substr(at).starts_with("->") ? 1 : open_brackets(outer.substr(at, 1));
      if (open > 1 || (open == 1 && outer[at] != ',')) continue;
      const std::string_view item = outer.substr(start, at - std::min(at, start));
      if (is_bare_numbers(item)) {
        reading_.refuse_as_ambiguous(line_, item, "a position of its own", "a move in the position before it",
                                     "Put each position of the list in brackets");
      }
      if (!item.empty()) read_position(name + std::string(item));
      start = at + 1;
      if (open == 0 && outer.find_first_not_of(" ;.", start) == std::string_view::npos) return;
      if (open == 0) reading_.fail(line, "unexpected " + in_quotes(outer.substr(start)) + " after the list");
    }
    reading_.fail(line_, "the list of positions is not closed");
  }

  void read_position(std::string_view text) {
    // The quotes of a spreadsheet say nothing, but those of GAP do.
    const std::string plain =
        text.find("(\"") == std::string_view::npos && text.find("( \"") == std::string_view::npos
            ? replace_all(text, "\"", " ")
            : std::string(text);
    const auto [position, rest] = leading_position(trimmed(plain));
    const bool is_bracketed =
        without_markup(plain).find_first_of("{[<(") < without_markup(plain).size() - rest.size();
    const std::optional<Remarks> remarks = remarks_in(rest);
    if (!remarks) refuse_rest(text, position, rest, is_bracketed);
    if (!is_bracketed) refuse_if_columns(text, position, remarks->has("outcome"));
    if (trimmed(plain).starts_with('[') && remarks->has("winning_moves") && !remarks->has("outcome")) {
      reading_.refuse_as_ambiguous(line_, text, "two positions", "a position and its winning moves",
                                   "Give each position a line, or write it in braces");
    }
    reading_.set_header(line_, remarks->names);
    reading_.add_row(line_, remarks->cells, position);
  }

  LeadingPosition leading_position(std::string_view text) const {
    try {
      return parse_leading_position(text);
    } catch (const InputError& error) {
      if (reading_.report().rows > 0 || is_under_heading_ || !is_letter(text.empty() ? ' ' : text.front()))
        reading_.fail(line_, error.what());
      Cells keys = reading_.consumer().key_names;
      keys.insert(keys.begin(), "position");
      reading_.fail(line_, fmt::format("there is no header line with a column {}; and {}",
                                       fmt::join(keys, " or "), error.what()));
    }
  }

  [[noreturn]] void refuse_rest(std::string_view text, const Position& position, std::string_view rest,
                                bool is_bracketed) const {
    skip_punctuation(rest);
    if (is_bracketed && rest.find_first_of("0123456789{<") == 0) {
      reading_.refuse_as_ambiguous(
          line_, text, position.to_string() + " and its winning move",
          "a longer list of numbers or positions",
          "Write moves in square brackets, or add a header line that names the columns");
    }
    reading_.fail(line_,
                  fmt::format("{} is not a position: unexpected {}", in_quotes(text), in_quotes(rest)));
  }

  // Bare numbers are one position, unless some of them look like another column.
  void refuse_if_columns(std::string_view text, const Position& position, bool has_outcome) const {
    const std::string whole = "the one position " + position.to_string();
    if (has_outcome) {
      reading_.fail(line_,
                    fmt::format("there is no header line to say which numbers of {} are the position. {}",
                                in_quotes(text), kNoHeader));
    }
    const std::string_view numbers = text.substr(0, text.find('['));
    if (const std::optional<std::size_t> change = change_of_separator(numbers)) {
      reading_.refuse_as_ambiguous(
          line_, text, whole,
          fmt::format("{} followed by another column", in_quotes(text.substr(0, *change))), kNoHeader);
    }
    // A lone heading leaves room for no column but the names that R gives to rows, which it quotes.
    const bool is_plainly_position =
        is_under_heading_ && text.starts_with("1,") && text.find('"') == std::string_view::npos;
    if (position.is_over() && !is_plainly_position && std::ranges::count_if(numbers, is_digit) > 1) {
      reading_.refuse_as_ambiguous(line_, text, whole + ", in which the game is over",
                                   "a position beside a column that holds the 1", kNoHeader);
    }
  }

  Reading& reading_;
  LineCursor lines_;
  bool is_under_heading_;
  std::size_t line_ = 0;
};

}  // namespace

void read_notation_lines(Reading& reading, LineCursor lines) { NotationLines(reading, lines).read(); }

}  // namespace sylver
