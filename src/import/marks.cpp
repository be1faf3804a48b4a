#include "import/marks.hpp"

#include <algorithm>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "semigroup/markup.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(text)) != words.end();
}

}  // namespace

bool is_blank(std::string_view cell) { return is_any_of(cell, {"", "-", "–", "—"}); }

bool says_nothing(std::string_view cell) {
  return is_blank(cell) ||
         is_any_of(cell, {"?", "unknown", "open", "na", "n/a", "#n/a", "<na>", "null", "nan"});
}

std::optional<Outcome> read_outcome_mark(std::string_view cell) {
  if (says_nothing(cell)) return Outcome::unknown;
  const std::string mark = replace_all(cell, "$", "");
  if (is_any_of(mark, {"p", "p-position", "𝒫", "𝓟", "℘", "\\mathcal{p}", "\\mathscr{p}"})) return Outcome::P;
  if (is_any_of(mark, {"n", "n-position", "𝒩", "𝓝", "\\mathcal{n}", "\\mathscr{n}"})) return Outcome::N;
  return std::nullopt;
}

bool read_truth_mark(std::string_view cell) {
  if (is_any_of(cell, {"true", "yes", "y", "1", "complete"})) return true;
  if (says_nothing(cell) || is_any_of(cell, {"false", "no", "n", "0", "partial"})) return false;
  throw InputError(in_quotes(cell) + " is neither true nor false");
}

// A spreadsheet may write 25 as 25.0. But 1.000 may be a thousand.
Number read_number_cell(std::string cell, Number least) {
  if (cell.ends_with(".0") || cell.ends_with(".00")) cell.erase(cell.rfind('.'));
  return parse_integer(cell, least, INT64_MAX);
}

WrittenMoves read_moves_cell(const std::string& cell) {
  if (const std::optional<Outcome> outcome = read_outcome_mark(cell))
    return {.outcome = *outcome, .is_open_ended = *outcome != Outcome::P};
  // The words of the layout `replies`.
  if (is_any_of(cell, {"exists", "not needed"})) return {.outcome = Outcome::N, .is_open_ended = true};
  if (is_any_of(cell, {"none"})) return {.is_empty_list = true};

  const std::string plain = without_markup(cell);
  std::string text = replace_all(replace_all(plain, "...", " "), "?", " ");
  WrittenMoves written{.is_open_ended = text != plain};
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[]{}();,\\").find(c) != std::string_view::npos; }, ' ');
  for (const std::string& part : split(text, ' ')) {
    if (part.size() > 1 && part.front() == '0')
      throw InputError(in_quotes(cell) + " has a thousands separator, or a number that starts with 0");
    if (!part.empty()) written.moves.push_back(read_number_cell(part, 1));
  }
  written.is_empty_list = written.moves.empty() && !written.is_open_ended;
  return written;
}

}  // namespace sylver
