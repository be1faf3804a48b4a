#include "semigroup/notation.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "semigroup/markup.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr std::size_t kDeepestNesting = 4;
constexpr std::size_t kMostLaterMoves = 16;
constexpr std::string_view kOpening = "{[<(";
constexpr std::string_view kClosing = "}]>)";

// A symbol such as U or s_1 may, but of words only a few: "gaps" and "winners" name other lists.
bool may_name_generators(std::string_view name) {
  return name.size() < 2 || !is_letter(name[1]) || name.starts_with("gens") ||
         name.starts_with("generator") || name.starts_with("pos") || name.starts_with("semigroup");
}

Number value_of_digits(std::string_view digits) {
  if (digits.size() > 1 && digits.front() == '0') {
    throw InputError(
        fmt::format("{} starts with 0; write numbers with no thousands separator", in_quotes(digits)));
  }
  Number number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc() || number > kLargestNumber)
    throw InputError(fmt::format("{} is above the largest number, {}", in_quotes(digits), kLargestNumber));
  return number;
}

/// What stands where the notation has a number.
enum class Terms : std::uint8_t { digits, expressions };

class NotationReader {
 public:
  NotationReader(std::string_view text, Terms terms) : terms_(terms) {
    check_line_length(text);
    text_ = without_markup(text);
  }

  WrittenPosition read_position() {
    if (is_at_end()) throw InputError("it is blank (the empty position is {})");
    skip_name();
    read_factor();
    read_gap_function();
    read_list('\0', 0);
    return std::move(written_);
  }

  std::vector<WrittenItem> read_bare_list() {
    read_items('\0');
    if (written_.items.empty() || !is_at_end()) unexpected();
    return std::move(written_.items);
  }

  std::string rest() const { return text_.substr(at_); }

  /// Punctuation may follow, and the star with which tables mark a long position.
  void read_end() {
    if (!take("^{*}") && !take("^*")) take("*");
    while (take(",") || take(";")) {
    }
    take(".");
    if (!is_at_end()) unexpected();
  }

 private:
  using Form = WrittenItem::Form;
  using Role = WrittenItem::Role;
  using Listing = WrittenPosition::Listing;

  char peek() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool is_at_end() { return peek() == '\0' && at_ == text_.size(); }
  bool has_at(std::size_t place, std::string_view word) const {
    return std::string_view(text_).substr(place).starts_with(word);
  }
  bool has_step_at(std::size_t place) const {
    constexpr std::string_view kStep = "step ";
    return place > 0 && text_[place - 1] == ' ' && is_letter(text_[place]) &&
           lower_case(std::string_view(text_).substr(place, kStep.size())) == kStep;
  }

  bool take(std::string_view word) {
    const bool found = peek() == word.front() && has_at(at_, word);
    if (found) at_ += word.size();
    return found;
  }

  std::string take_while(bool (*belongs)(char)) {
    peek();
    const std::size_t start = at_;
    while (at_ < text_.size() && belongs(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  [[noreturn]] void unexpected() {
    if (is_at_end()) throw InputError("it ends too soon");
    if (peek() == '-') throw InputError("numbers are positive, and a range is written 10..30");
    throw InputError(fmt::format("unexpected {}", in_quotes(std::string_view(text_).substr(at_))));
  }

  // The first place from `start` on that holds a separator, dots, an arrow, a list or the bracket `closing`.
  // The comma of gcd(a, b) is within parentheses, and does not count.
  std::size_t end_of_expression(std::size_t start, char closing) const {
    int open = 0;
    for (std::size_t place = start; place < text_.size(); ++place) {
      const char c = text_[place];
      if (c == '{' || c == '[') return place;
      if (open == 0 && (c == closing || c == ',' || c == ';' || has_at(place, "..") || has_at(place, "→") ||
                        has_step_at(place)))
        return place;
      if (c == '(' || c == ')') open += c == '(' ? 1 : -1;
    }
    return text_.size();
  }

  // The parentheses of "(m, n)" hold a list, but those of "(n+1)/2" belong to an expression.
  bool is_at_list() {
    if (peek() == '(' && terms_ == Terms::expressions) return !has_at(end_of_expression(at_ + 1, ')'), ")");
    return kOpening.find(peek()) != std::string_view::npos;
  }

  bool is_at_term(char closing) {
    const char next = peek();
    return terms_ == Terms::digits ? is_digit(next) : end_of_expression(at_, closing) > at_;
  }

  std::string read_term(char closing) {
    if (!is_at_term(closing)) unexpected();
    if (terms_ == Terms::expressions) {
      const std::size_t start = std::exchange(at_, end_of_expression(at_, closing));
      return std::string(trimmed(std::string_view(text_).substr(start, at_ - start)));
    }
    std::string digits = take_while(is_digit);
    if (has_at(at_, ".") && is_digit(text_[at_ + 1]))
      throw InputError("numbers are whole, with no decimal point");
    return digits;
  }

  // Outside the brackets, + and * belong to the notation. So a term there is like 2, n, 2n or (n+1). Empty
  // if there is none.
  std::string take_short_term() {
    if (terms_ == Terms::digits) return is_digit(peek()) ? read_term('\0') : "";
    if (peek() != '(' || is_at_list()) return take_while(is_name_character);
    const std::size_t start = std::exchange(at_, end_of_expression(at_ + 1, ')') + 1);
    return text_.substr(start, at_ - start);
  }

  void add_number(const std::string& term, Role role) {
    written_.items.push_back({.first = term, .last = term, .role = role});
  }

  // As in "U = {4,5}" and GAP's "s := ...". A name before bare numbers may be a variable, as in "n = 5".
  void skip_name() {
    const std::size_t start = at_;
    if (!is_letter(peek())) return;
    const std::string name = take_while([](char c) { return is_name_character(c) || c == '\''; });
    const bool is_named = take(":=") || take("=");
    if (!is_named || text_.find_first_of(kOpening, at_) == std::string::npos) {
      at_ = start;
    } else if (!is_letter(peek()) && peek() != '<' && !may_name_generators(lower_case(name))) {
      throw InputError(fmt::format(
          "a list named {} may hold other numbers than generators; leave the name out if it does not",
          in_quotes(name)));
    }
  }

  // As in "2*{2,3}" and "2<2,3>". With a space alone, "2 {2,3}" may as well be the second row of a table.
  void read_factor() {
    const std::size_t start = at_;
    const std::string factor = take_short_term();
    const bool touches_bracket = has_at(at_, "{") || has_at(at_, "<");
    if (!factor.empty() && (touches_bracket || (take("*") && is_at_list()))) {
      add_number(factor, Role::factor);
    } else {
      at_ = start;
    }
  }

  void read_gap_function() {
    const std::size_t start = at_;
    const std::string written = take_while(is_letter);
    const std::string name = lower_case(written);
    is_gap_call_ = name.starts_with("numericalsemigroup");
    if (!is_gap_call_ && (name.empty() || terms_ == Terms::expressions)) {
      at_ = start;
    } else if (name == "numericalsemigroupbygaps") {
      written_.listing = Listing::gaps;
    } else if (name == "numericalsemigroupbysmallelements") {
      written_.listing = Listing::members;
    } else if (name != "numericalsemigroup" && name != "numericalsemigroupbygenerators" &&
               name != "numericalsemigroupbyminimalgenerators") {
      throw InputError(
          fmt::format("{} is not read; give the generators, as in {{9,11}}", in_quotes(written)));
    }
  }

  // As in NumericalSemigroup("gaps", [1,2,4]).
  void read_gap_keyword() {
    if (take("\"gaps\"")) {
      written_.listing = Listing::gaps;
    } else if (take("\"elements\"")) {
      written_.listing = Listing::members;
    } else if (!take("\"generators\"") && !take("\"minimalgenerators\"")) {
      return;
    }
    take(",");
  }

  // `depth` counts the brackets around the list, and `closing` ends the innermost.
  void read_list(char closing, std::size_t depth) {
    if (depth > kDeepestNesting) throw InputError(fmt::format("brackets nest over {} deep", kDeepestNesting));
    if (closing == ')') read_gap_keyword();
    if (is_at_list() || (depth == 0 && is_gap_call_ && peek() == '(')) {
      has_square_brackets_ |= peek() == '[';
      read_list(kClosing[kOpening.find(text_[at_++])], depth + 1);
      read_later_moves(depth > 0 ? Role::inner_move : Role::later_move);
    } else {
      if (depth == 0 && !is_at_term(closing)) unexpected();
      read_items(closing);
      read_arrow();
    }
    if (depth > 0 && !take({&closing, 1})) unexpected();
  }

  void read_items(char closing) {
    for (std::size_t index = 0; is_at_term(closing); ++index) {
      add_number(read_term(closing), Role::listed);
      read_range(written_.items.back(), index, closing);
      if (!take(",")) take(";");
      for (; take("..."); ++index) {
        take(",");
        written_.items.push_back(
            {.first = written_.items.back().last, .last = read_term(closing), .form = Form::continuation});
        take(",");
      }
    }
  }

  // Makes a range of `item`, the number at `index` in its list, if dots follow it.
  void read_range(WrittenItem& item, std::size_t index, char closing) {
    const std::size_t start = at_;
    bool has_comma = take(",") || take(";");
    const bool is_ellipsis = take("...");
    if (!is_ellipsis && (has_comma || !take(".."))) {
      at_ = start;
      return;
    }
    has_comma |= is_ellipsis && take(",");
    item.last = read_term(closing);
    peek();
    if (has_step_at(at_)) {
      take_while(is_letter);
      item.step = read_term(closing);
      item.form = Form::range_with_step;
    } else if (is_ellipsis && index > 0) {
      // Between expressions, "a, n...n+3" is also a common way to type the range n..n+3.
      item.form = has_comma || terms_ == Terms::digits ? Form::progression : Form::doubtful_range;
    } else {
      item.form = closing == ']' && index > 0 ? form_in_square_brackets(index) : Form::range;
    }
  }

  // GAP and Sage both step [10,12..20] by 2. Only Sage has ranges further on in a list, which it steps by the
  // two numbers before the first dots. If the list starts with a range, as [4..6, 10..14] does, that is by 1.
  Form form_in_square_brackets(std::size_t index) const {
    if (written_.items[written_.items.size() - 1 - index].form == Form::range) return Form::range;
    return index == 1 ? Form::gap_progression : Form::doubtful_range;
  }

  void read_arrow() {
    if (!take("→")) return;
    if (written_.listing == Listing::gaps) throw InputError("a list of gaps has no arrow");
    written_.listing = Listing::members;
  }

  // As in "{9}+11" and "{4,5}∪{11}".
  void read_later_moves(Role role) {
    for (bool follows_sum = false;;) {
      const bool is_sum = take("+");
      if (!is_sum && !take("∪")) return;
      refuse_if_arithmetic(is_sum, role);
      const bool is_set = take("{");
      do {
        const std::string move = is_set ? read_term('}') : take_short_term();
        if (move.empty()) unexpected();
        if (follows_sum && is_sum && !is_set &&
            !(is_whole_number(move) && is_whole_number(written_.items.back().first))) {
          throw InputError(
              fmt::format("it is ambiguous: {0}+{1} may be one move or two. Write +({0}+{1}) or +{{{0},{1}}}",
                          written_.items.back().first, move));
        }
        if (++later_moves_ > kMostLaterMoves)
          throw InputError(fmt::format("over {} moves are added to it", kMostLaterMoves));
        add_number(move, role);
      } while (is_set && take(","));
      if (is_set && !take("}")) unexpected();
      follows_sum = !is_set;
    }
  }

  void refuse_if_arithmetic(bool is_sum, Role role) const {
    if (is_sum && (is_gap_call_ || has_square_brackets_)) {
      throw InputError(
          "it is ambiguous: + may add a move, but in GAP it adds a number to every entry. Write the numbers "
          "out, or use braces for a move, as in {4,5}+11");
    }
    if (role == Role::inner_move && written_.listing == Listing::gaps)
      throw InputError("it is ambiguous: what is joined to a list of gaps may be a gap or a move");
  }

  std::string text_;
  Terms terms_;
  std::size_t at_ = 0;
  WrittenPosition written_;
  std::size_t later_moves_ = 0;
  bool is_gap_call_ = false;
  bool has_square_brackets_ = false;
};

Position position_in_digits(const WrittenPosition& written) {
  std::vector<ItemValues> values;
  values.reserve(written.items.size());
  for (const WrittenItem& item : written.items) {
    const ItemValues& range = values.emplace_back(
        ItemValues{value_of_digits(item.first), value_of_digits(item.last), value_of_digits(item.step)});
    if (range.last < range.first || range.step < 1) throw InputError("a range runs upward");
  }
  return written.position(values);
}

// Whether a letter stands alone among the numbers, as in {4,6,2x+1}.
bool has_variable(std::string_view text) {
  const std::string plain = " " + without_markup(text) + " ";
  for (std::size_t at = 1; at + 1 < plain.size(); ++at) {
    const char next = plain[at + 1];
    if (is_letter(plain[at]) && !is_letter(plain[at - 1]) &&
        std::string_view(",+-}>").find(next) != std::string_view::npos)
      return true;
  }
  return false;
}

template <class Read>
auto with_reader(std::string_view text, Terms terms, Read&& read) {
  try {
    NotationReader reader(text, terms);
    return read(reader);
  } catch (const InputError& error) {
    const bool may_be_family = terms == Terms::digits && has_variable(text);
    throw InputError(fmt::format(
        "{} is not a position: {}{}", in_quotes(text), error.what(),
        may_be_family ? ". A family is written in the letter n, and given by itself to solve or prove" : ""));
  }
}

}  // namespace

int open_brackets(std::string_view plain) {
  int open = 0;
  for (const char c : plain) {
    if (kOpening.find(c) != std::string_view::npos) ++open;
    if (kClosing.find(c) != std::string_view::npos) --open;
  }
  return open;
}

LeadingPosition parse_leading_position(std::string_view text) {
  return with_reader(text, Terms::digits, [](NotationReader& reader) {
    Position position = position_in_digits(reader.read_position());
    return LeadingPosition{std::move(position), reader.rest()};
  });
}

Position Position::parse(std::string_view text) {
  return with_reader(text, Terms::digits, [](NotationReader& reader) {
    Position position = position_in_digits(reader.read_position());
    reader.read_end();
    return position;
  });
}

WrittenPosition parse_position_with_expressions(std::string_view text) {
  return with_reader(text, Terms::expressions, [](NotationReader& reader) {
    WrittenPosition written = reader.read_position();
    reader.read_end();
    return written;
  });
}

std::vector<WrittenItem> parse_list_of_expressions(std::string_view text) {
  try {
    return NotationReader(text, Terms::expressions).read_bare_list();
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", in_quotes(text), error.what()));
  }
}

}  // namespace sylver
