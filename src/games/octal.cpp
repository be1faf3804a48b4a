// Octal games, of which Kayles is 0.77. The test of Guy and Smith: let a move take at most t. If heap n + p
// has the value of heap n for all n from s up to 2s + p + t, with s at least 1, then it has for all n from s
// on.
#include <algorithm>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "games/game.hpp"
#include "sylver/error.hpp"

namespace sylver::games {
namespace {

/// Digit k says what taking k from a heap may leave.
class OctalCode {
 public:
  explicit OctalCode(const std::string& text) {
    constexpr std::size_t kMostDigits = 16;
    const std::string whole = text.starts_with('.') ? "0" + text : text;
    if (!(whole.starts_with("0.") || whole.starts_with("4.")) || whole.size() < 3 ||
        whole.size() > 2 + kMostDigits || whole.find_first_not_of("01234567", 2) != std::string::npos) {
      throw InputError(fmt::format("{} is no octal code: write 0. or 4. and then up to {} digits from 0 to 7",
                                   in_quotes(text), kMostDigits));
    }
    for (const char digit : replace_all(whole, ".", "")) digits_.push_back(digit - '0');
  }

  Count largest_take() const { return std::ssize(digits_) - 1; }
  /// Whether taking `take` may leave at most one heap, of `rest`.
  bool may_leave(Count take, Count rest) const { return (digits_[take] & (rest == 0 ? 1 : 2)) != 0; }
  bool may_split(Count take) const { return (digits_[take] & 4) != 0; }

  template <class Option>
  void operator()(Count heap, Option&& option) const {
    for (Count take = 0; take <= std::min(heap, largest_take()); ++take) {
      const Count rest = heap - take;
      if (may_leave(take, rest)) option(rest, 0);
      for (Count offset = may_split(take) ? rest / 2 : 0; offset > 0; --offset) option(offset, rest - offset);
    }
  }

 private:
  std::vector<int> digits_;
};

/// The values of the heaps up to a bound, or of all if those prove a period.
class OctalValues {
 public:
  OctalValues(OctalCode code, Count largest_solved)
      : code_(std::move(code)), largest_solved_(largest_solved), solver_(code_) {
    for (Count heap = 256; heap <= largest_solved_ && period_ == 0; heap *= 2) {
      solver_.value(heap);
      seek_period();
    }
  }

  Analysis analyse(Arguments heaps, std::size_t most_moves) const {
    if (!knows(heaps)) return {.moves_complete = false};
    NimValue sum = 0;
    for (const Count heap : heaps) sum ^= value(heap);
    Analysis analysis{sum != 0, sum};
    for (Count index = 0; index < std::ssize(heaps) && sum != 0; ++index) {
      for (Count take = 0; take <= std::min(heaps[index], code_.largest_take()); ++take)
        add_moves({take, index + 1}, heaps[index] - take, sum ^ value(heaps[index]), most_moves, analysis);
    }
    return analysis;
  }

  std::string explain(Arguments heaps) const {
    std::string period =
        period_ > 0
            ? fmt::format("The values have period {} from {}, by the test of Guy and Smith.", period_, start_)
            : fmt::format("The values up to {} prove no period.", largest_solved_);
    if (!knows(heaps)) return period;
    std::vector<NimValue> values;
    for (const Count heap : heaps) values.push_back(value(heap));
    return fmt::format("The nim values of the heaps are {}; a winning move makes their nim-sum 0. {}",
                       fmt::join(values, ", "), period);
  }

  bool knows(Arguments heaps) const { return period_ > 0 || std::ranges::max(heaps) <= largest_solved_; }

 private:
  void seek_period() {
    const std::vector<NimValue>& values = solver_.values();
    for (Count period = 1; 2 * period < std::ssize(values) && period_ == 0; ++period) {
      Count start = std::ssize(values) - period;
      while (start > 0 && values[start - 1] == values[start - 1 + period]) --start;
      if (2 * std::max<Count>(start, 1) + 2 * period + code_.largest_take() >= std::ssize(values)) continue;
      period_ = period;
      start_ = start;
    }
  }

  NimValue value(Count heap) const {
    return solver_.values()[heap < std::ssize(solver_.values()) ? heap : start_ + (heap - start_) % period_];
  }

  // Once both parts are in the period, so are the splits: a whole period without a winner ends the search.
  void add_moves(Move move, Count rest, NimValue wanted, std::size_t most_moves, Analysis& analysis) const {
    if (code_.may_leave(move.take, rest) && value(rest) == wanted) analysis.add(move, most_moves);
    if (!code_.may_split(move.take)) return;
    Count last_hope = period_ > 0 ? start_ + period_ : rest;
    for (move.offset = 1; move.offset <= std::min(rest / 2, last_hope); ++move.offset) {
      if ((value(move.offset) ^ value(rest - move.offset)) != wanted) continue;
      if (!analysis.add(move, most_moves)) return;
      last_hope = std::max(last_hope, move.offset + period_);
    }
  }

  OctalCode code_;
  Count largest_solved_;
  SpragueGrundy<OctalCode> solver_;
  /// 0 if none is proved.
  Count period_ = 0;
  Count start_ = 0;
};

/// Time grows as the square of the heap, so the larger bound, which takes seconds, waits for a heap that
/// needs it.
class Octal final : public Game {
 public:
  explicit Octal(const std::string& code) : code_(code), quick_(code_, kQuicklySolved) {}

  Analysis analyse(Arguments heaps, std::size_t most_moves) const override {
    return values_for(heaps).analyse(heaps, most_moves);
  }
  std::string explain(Arguments heaps) const override { return values_for(heaps).explain(heaps); }

 private:
  static constexpr Count kQuicklySolved = 1 << 14;
  static constexpr Count kLargestSolved = 1 << 17;

  const OctalValues& values_for(Arguments heaps) const {
    if (quick_.knows(heaps)) return quick_;
    std::call_once(is_solved_, [&] { thorough_ = std::make_unique<OctalValues>(code_, kLargestSolved); });
    return *thorough_;
  }

  OctalCode code_;
  OctalValues quick_;
  mutable std::once_flag is_solved_;
  mutable std::unique_ptr<OctalValues> thorough_;
};

}  // namespace

std::unique_ptr<Game> make_octal(const std::string& code) { return std::make_unique<Octal>(code); }

}  // namespace sylver::games
