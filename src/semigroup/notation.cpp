// Reads a position as people write it: plain, in LaTeX or for GAP. docs/positions.md lists the forms.
#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "semigroup/apery_set.hpp"
#include "semigroup/gaps.hpp"
#include "sylver/error.hpp"
#include "sylver/position.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostNumbers = 2'000;
constexpr std::size_t kDeepestNesting = 4;
constexpr Number kLargestListedGap = 10'000;
constexpr Number kMostAperySteps = 200'000'000;
constexpr char kArrow = '\x01';

// Longer spellings stand before their prefixes.
std::string without_markup(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 32> kSpellings{
      {{"\\longrightarrow", "\x01"},
       {"\\rightarrow", "\x01"},
       {"\\to", "\x01"},
       {"->", "\x01"},
       {"→", "\x01"},
       {"\\langle", "<"},
       {"\\rangle", ">"},
       {"\\lbrace", "{"},
       {"\\rbrace", "}"},
       {"\\left", " "},
       {"\\right", " "},
       {"\\emptyset", "{}"},
       {"∅", "{}"},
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
       {"\u2212", "-"}}};
  std::string plain = with_plain_spaces(text);
  for (const auto& [from, to] : kSpellings) plain = replace_all(plain, from, to);
  return plain;
}

enum class Listing { generators, gaps, members };

class NotationReader {
 public:
  explicit NotationReader(std::string_view text) : text_(without_markup(text)) {}

  Position read() {
    if (peek() == '\0' && at_ == text_.size()) throw InputError("it is blank (the empty position is {})");
    Listing listing = read_gap_function();
    read_list('\0', 0);
    if (has_arrow_) {
      if (listing == Listing::gaps) throw InputError("a list of gaps has no arrow");
      listing = Listing::members;
    }
    Position position = listing == Listing::generators ? from_generators() : from_listing(listing);
    for (const Number move : later_moves_) position = position.play(move);
    return position;
  }

 private:
  char peek() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(std::string_view word) {
    peek();
    const bool found = text_.compare(at_, word.size(), word) == 0;
    if (found) at_ += word.size();
    return found;
  }

  [[noreturn]] void unexpected() {
    if (peek() == '\0' && at_ == text_.size()) throw InputError("it ends too soon");
    if (peek() == '-') throw InputError("numbers are positive, and a range is written 10..30");
    throw InputError(fmt::format("unexpected {}", in_quotes(std::string_view(text_).substr(at_))));
  }

  Listing read_gap_function() {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_letter(text_[at_])) ++at_;
    const std::string written = text_.substr(start, at_ - start);
    const std::string name = lower_case(written);
    if (name.empty() || name == "numericalsemigroup" || name == "numericalsemigroupbygenerators" ||
        name == "numericalsemigroupbyminimalgenerators") {
      return Listing::generators;
    }
    if (name == "numericalsemigroupbygaps") return Listing::gaps;
    if (name == "numericalsemigroupbysmallelements") return Listing::members;
    throw InputError(fmt::format("{} is not read; give the generators, as in {{9,11}}", in_quotes(written)));
  }

  Number read_number() {
    if (!is_digit(peek())) unexpected();
    const std::size_t start = at_;
    while (at_ < text_.size() && is_digit(text_[at_])) ++at_;
    const std::string_view digits = std::string_view(text_).substr(start, at_ - start);
    if (at_ < text_.size() && text_[at_] == '.' && text_.compare(at_, 2, "..") != 0) {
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

  // In GAP's square brackets, [10,12..30] steps by 2.
  void read_range(bool has_step) {
    const Number first = numbers_.back();
    const Number last = read_number();
    const Number step = has_step ? first - numbers_[numbers_.size() - 2] : 1;
    if (last < first || step < 1) throw InputError("a range runs upward");
    if ((last - first) % step != 0) throw InputError(fmt::format("steps of {} do not reach {}", step, last));
    for (Number number = first + step; number <= last; number += step) append(number);
  }

  void read_list(char closing, std::size_t depth) {
    static constexpr std::string_view kOpening = "{[<(";
    static constexpr std::string_view kClosing = "}]>)";
    if (depth > kDeepestNesting) throw InputError(fmt::format("brackets nest over {} deep", kDeepestNesting));
    if (const std::size_t kind = kOpening.find(peek()); kind != std::string_view::npos) {
      ++at_;
      read_list(kClosing[kind], depth + 1);
      while (take("+")) later_moves_.push_back(read_number());
      if (later_moves_.size() > 16) throw InputError("over 16 moves are added with +");
    } else {
      for (int items = 0; is_digit(peek()); ++items) {
        append(read_number());
        if (take("..")) read_range(closing == ']' && items == 1);
        if (!take(",")) take(";");
      }
      has_arrow_ = take(std::string_view(&kArrow, 1));
    }
    while (depth == 0 && text_.find_first_not_of(" ,;") < at_ && (take(",") || take(";"))) {
    }
    if (peek() != closing || (closing == '\0' && at_ != text_.size())) unexpected();
    if (closing != '\0') ++at_;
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

  Position from_listing(Listing listing) {
    const Number largest = numbers_.empty() ? 0 : *std::max_element(numbers_.begin(), numbers_.end());
    if (largest > kLargestListedGap) {
      throw InputError(fmt::format("lists of members or gaps go up to {}", kLargestListedGap));
    }
    const int top = static_cast<int>(largest);
    Gaps listed = Gaps::with_width(top + 1);
    for (const Number number : numbers_) listed.set(static_cast<int>(number));
    if (listed.test(0) != (listing == Listing::members)) {
      throw InputError(listing == Listing::members ? "a list of members starts with 0" : "0 is no gap");
    }
    const Gaps gaps = listing == Listing::gaps ? listed : ~listed & ~(~listed).above(top);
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
  std::vector<Number> later_moves_;
  bool has_arrow_ = false;
};

}  // namespace

Position Position::parse(std::string_view text) {
  try {
    check_line_length(text);
    if (text.find(kArrow) != std::string_view::npos) throw InputError("it has a control character");
    return NotationReader(text).read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a position: {}", in_quotes(text), error.what()));
  }
}

}  // namespace sylver
