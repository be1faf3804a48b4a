// Reads a position as people write it: plain, in LaTeX or for GAP. docs/positions.md lists the forms.
#include "semigroup/notation.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "semigroup/apery_set.hpp"
#include "semigroup/gaps.hpp"
#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostNumbers = 2'000;
constexpr std::size_t kDeepestNesting = 4;
constexpr Number kLargestListedGap = 10'000;
constexpr Number kMostAperySteps = 200'000'000;
constexpr std::size_t kMostLaterMoves = 16;
constexpr std::string_view kOpening = "{[<(";
constexpr std::string_view kClosing = "}]>)";

// Longer spellings stand before their prefixes.
constexpr auto kSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\\longrightarrow", "→"},
                                                                  {"\\rightarrow", "→"},
                                                                  {"\\to", "→"},
                                                                  {"->", "→"},
                                                                  {"\\langle", "<"},
                                                                  {"\\rangle", ">"},
                                                                  {"\\lbrace", "{"},
                                                                  {"\\rbrace", "}"},
                                                                  {"\\left", " "},
                                                                  {"\\right", " "},
                                                                  {"\\emptyset", "{}"},
                                                                  {"∅", "{}"},
                                                                  {"\\ldots", "..."},
                                                                  {"\\cdots", "..."},
                                                                  {"\\dots", "..."},
                                                                  {"…", "..."},
                                                                  {"⋯", "..."},
                                                                  {"\\cdot", "*"},
                                                                  {"\\times", "*"},
                                                                  {"\\ast", "*"},
                                                                  {"·", "*"},
                                                                  {"⋅", "*"},
                                                                  {"×", "*"},
                                                                  {"∗", "*"},
                                                                  {"\\cup", "∪"},
                                                                  {"\\{", "{"},
                                                                  {"\\}", "}"},
                                                                  {"\\(", " "},
                                                                  {"\\)", " "},
                                                                  {"\\,", " "},
                                                                  {"\\;", " "},
                                                                  {"\\ ", " "},
                                                                  {"~", " "},
                                                                  {"$", " "},
                                                                  {"\u27e8", "<"},
                                                                  {"\u27e9", ">"},
                                                                  {"\u3008", "<"},
                                                                  {"\u3009", ">"},
                                                                  {"\u2329", "<"},
                                                                  {"\u232a", ">"},
                                                                  {"\u2039", "<"},
                                                                  {"\u203a", ">"},
                                                                  {"\uff0c", ","},
                                                                  {"\u2212", "-"}});

enum class Listing : std::uint8_t { generators, gaps, members };

// A symbol such as U or s_1 may, but of words only a few: "gaps" and "winners" name other lists.
bool may_name_generators(std::string_view name) {
  return name.size() < 2 || !is_letter(name[1]) || name.starts_with("gens") ||
         name.starts_with("generator") || name.starts_with("pos") || name.starts_with("semigroup");
}

class NotationReader {
 public:
  explicit NotationReader(std::string_view text) : text_(without_markup(text)) {}

  Position read_position() {
    if (is_at_end()) throw InputError("it is blank (the empty position is {})");
    skip_name();
    const Number factor = read_factor();
    read_gap_function();
    read_list('\0', 0);
    if (has_arrow_ && listing_ == Listing::gaps) throw InputError("a list of gaps has no arrow");
    if (has_arrow_) listing_ = Listing::members;
    Position position = listing_ == Listing::generators ? from_generators() : from_listing();
    for (const Number move : inner_moves_) position = position.play(move);
    position = position.scaled(factor);
    for (const Number move : later_moves_) position = position.play(move);
    return position;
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
  char peek() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool is_at_end() { return peek() == '\0' && at_ == text_.size(); }
  bool is_at_bracket() { return kOpening.find(peek()) != std::string_view::npos; }

  bool take(std::string_view word) {
    peek();
    const bool found = text_.compare(at_, word.size(), word) == 0;
    if (found) at_ += word.size();
    return found;
  }

  [[noreturn]] void unexpected() {
    if (is_at_end()) throw InputError("it ends too soon");
    if (peek() == '-') throw InputError("numbers are positive, and a range is written 10..30");
    throw InputError(fmt::format("unexpected {}", in_quotes(std::string_view(text_).substr(at_))));
  }

  // As in "U = {4,5}" and GAP's "s := ...". A name before bare numbers may be a variable, as in "n = 5".
  void skip_name() {
    const std::size_t start = at_;
    if (!is_letter(peek())) return;
    while (at_ < text_.size() && (is_name_character(text_[at_]) || text_[at_] == '\'')) ++at_;
    const std::string name = text_.substr(start, at_ - start);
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
  Number read_factor() {
    const std::size_t start = at_;
    if (!is_digit(peek())) return 1;
    const Number factor = read_number();
    const bool touches_bracket = at_ < text_.size() && (text_[at_] == '{' || text_[at_] == '<');
    if (touches_bracket || (take("*") && is_at_bracket())) return factor;
    at_ = start;
    return 1;
  }

  void read_gap_function() {
    peek();
    const std::size_t start = at_;
    while (at_ < text_.size() && is_letter(text_[at_])) ++at_;
    const std::string written = text_.substr(start, at_ - start);
    const std::string name = lower_case(written);
    if (name == "numericalsemigroupbygaps") {
      listing_ = Listing::gaps;
    } else if (name == "numericalsemigroupbysmallelements") {
      listing_ = Listing::members;
    } else if (!name.empty() && name != "numericalsemigroup" && name != "numericalsemigroupbygenerators" &&
               name != "numericalsemigroupbyminimalgenerators") {
      throw InputError(
          fmt::format("{} is not read; give the generators, as in {{9,11}}", in_quotes(written)));
    }
  }

  // As in NumericalSemigroup("gaps", [1,2,4]).
  void read_gap_keyword() {
    if (take("\"gaps\"")) {
      listing_ = Listing::gaps;
    } else if (take("\"elements\"")) {
      listing_ = Listing::members;
    } else if (!take("\"generators\"") && !take("\"minimalgenerators\"")) {
      return;
    }
    take(",");
  }

  Number read_number() {
    if (!is_digit(peek())) unexpected();
    const std::size_t start = at_;
    while (at_ < text_.size() && is_digit(text_[at_])) ++at_;
    const std::string_view digits = std::string_view(text_).substr(start, at_ - start);
    if (at_ < text_.size() && text_[at_] == '.' && is_digit(text_[at_ + 1])) {
      throw InputError("numbers are whole, with no decimal point");
    }
    if (digits.size() > 1 && digits.front() == '0') {
      throw InputError(
          fmt::format("{} starts with 0; write numbers with no thousands separator", in_quotes(digits)));
    }
    Number number = 0;
    if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc() || number > kLargestNumber) {
      throw InputError(fmt::format("{} is above the largest number, {}", in_quotes(digits), kLargestNumber));
    }
    return number;
  }

  void append(Number number) {
    if (numbers_.size() == kMostNumbers)
      throw InputError(fmt::format("it has over {} numbers", kMostNumbers));
    numbers_.push_back(number);
  }

  // Goes on from the latest number.
  void append_up_to(Number last, Number step) {
    const Number first = numbers_.back();
    if (last < first || step < 1) throw InputError("a range runs upward");
    if ((last - first) % step != 0) throw InputError(fmt::format("steps of {} do not reach {}", step, last));
    for (Number number = first + step; number <= last; number += step) append(number);
  }

  Number latest_step() const { return numbers_.size() < 2 ? 1 : numbers_.back() - numbers_.end()[-2]; }

  // GAP's [10,12..20] steps by 2, and {4,10..12} by 1. So {10,12..20} could do either.
  void read_range(bool is_gap_progression) {
    const Number first = numbers_.back();
    const Number last = read_number();
    const Number step = latest_step();
    const auto is_off_step = [&](Number earlier, Number later) { return later - earlier != step; };
    const bool is_progression = step > 1 && last > first && (last - first) % step == 0 &&
                                std::ranges::adjacent_find(numbers_, is_off_step) == numbers_.end();
    if (is_progression && !is_gap_progression) {
      throw InputError(fmt::format(
          "it is ambiguous: the range may step by {0} or by 1. Write {1},{2},...,{3} for the first, and "
          "{1},{2},{4}..{3} for the second",
          step, first - step, first, last, first + 1));
    }
    append_up_to(last, is_gap_progression ? step : 1);
  }

  void read_numbers(char closing) {
    for (int items = 0; is_digit(peek()); ++items) {
      append(read_number());
      if (peek() == '.' && text_.compare(at_, 3, "...") != 0 && take(".."))
        read_range(closing == ']' && items == 1);
      if (!take(",")) take(";");
      if (!take("...")) continue;
      // As in {8,10,...,14}, the two numbers before the dots give the step.
      take(",");
      append_up_to(read_number(), latest_step());
      take(",");
    }
    has_arrow_ = take("→");
  }

  // As in "{9}+11" and "{4,5}∪{11}".
  void read_later_moves(std::vector<Number>& moves) {
    while (take("+") || take("∪")) {
      const bool is_set = take("{");
      do {
        moves.push_back(read_number());
        if (inner_moves_.size() + later_moves_.size() > kMostLaterMoves)
          throw InputError(fmt::format("over {} moves are added to it", kMostLaterMoves));
      } while (is_set && take(","));
      if (is_set && !take("}")) unexpected();
    }
  }

  void read_list(char closing, std::size_t depth) {
    if (depth > kDeepestNesting) throw InputError(fmt::format("brackets nest over {} deep", kDeepestNesting));
    if (closing == ')') read_gap_keyword();
    if (is_at_bracket()) {
      read_list(kClosing[kOpening.find(text_[at_++])], depth + 1);
      read_later_moves(depth > 0 ? inner_moves_ : later_moves_);
    } else {
      read_numbers(closing);
      if (depth == 0 && numbers_.empty()) unexpected();
    }
    if (depth > 0 && !take({&closing, 1})) unexpected();
  }

  Position from_generators() {
    if (std::find(numbers_.begin(), numbers_.end(), 0) != numbers_.end()) {
      throw InputError("0 cannot be named; a list of members ends with an arrow, as in {0,6,->}");
    }
    const Number least = numbers_.empty() ? 0 : *std::min_element(numbers_.begin(), numbers_.end());
    if (std::min(least, AperySet::kLargestModulus) * std::ssize(numbers_) > kMostAperySteps) {
      throw InputError(
          fmt::format("its least number times its count of numbers is over {}", kMostAperySteps));
    }
    return Position(numbers_);
  }

  Position from_listing() {
    const Number largest = numbers_.empty() ? 0 : *std::max_element(numbers_.begin(), numbers_.end());
    if (largest > kLargestListedGap) {
      throw InputError(fmt::format("lists of members or gaps go up to {}", kLargestListedGap));
    }
    const int top = static_cast<int>(largest);
    Gaps listed = Gaps::with_width(top + 1);
    for (const Number number : numbers_) listed.set(static_cast<int>(number));
    if (listed.test(0) != (listing_ == Listing::members)) {
      throw InputError(listing_ == Listing::members ? "a list of members starts with 0" : "0 is no gap");
    }
    const Gaps gaps = listing_ == Listing::gaps ? listed : ~listed & ~(~listed).above(top);
    Position position = position_of(gaps);
    const Gaps wrong = gaps & ~gaps_up_to(position, top);
    if (!wrong.none()) {
      throw InputError(fmt::format("it is no semigroup: {} is a sum of members, yet a gap", wrong.lowest()));
    }
    return position;
  }

  std::string text_;
  std::size_t at_ = 0;
  std::vector<Number> numbers_;
  /// Added inside the brackets, and so before any factor applies.
  std::vector<Number> inner_moves_;
  std::vector<Number> later_moves_;
  Listing listing_ = Listing::generators;
  bool has_arrow_ = false;
};

template <class Read>
auto with_reader(std::string_view text, Read&& read) {
  try {
    check_line_length(text);
    NotationReader reader(text);
    return read(reader);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a position: {}", in_quotes(text), error.what()));
  }
}

}  // namespace

std::string without_markup(std::string_view text) {
  std::string plain = with_plain_spaces(text);
  const auto may_be_markup = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || c == '\\' || c == '$' || c == '~' || c == '-';
  };
  if (std::none_of(plain.begin(), plain.end(), may_be_markup)) return plain;
  for (const auto& [from, to] : kSpellings) {
    if (plain.find(from) != std::string::npos) plain = replace_all(plain, from, to);
  }
  return plain;
}

int open_brackets(std::string_view plain) {
  int open = 0;
  for (const char c : plain) {
    if (kOpening.find(c) != std::string_view::npos) ++open;
    if (kClosing.find(c) != std::string_view::npos) --open;
  }
  return open;
}

LeadingPosition parse_leading_position(std::string_view text) {
  return with_reader(text, [](NotationReader& reader) {
    Position position = reader.read_position();
    return LeadingPosition{std::move(position), reader.rest()};
  });
}

Position Position::parse(std::string_view text) {
  return with_reader(text, [](NotationReader& reader) {
    Position position = reader.read_position();
    reader.read_end();
    return position;
  });
}

}  // namespace sylver
