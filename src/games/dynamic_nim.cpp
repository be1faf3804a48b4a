// One heap, where a move may take up to F times the move before. Schwenk's theorem: let H(1) = 1, and H(k+1)
// be H(k) plus the least term that is at least H(k) / F. Write the heap greedily as a sum of such terms. The
// player to move wins exactly when the least summand may be taken. F = 1 gives the powers of two, and F = 2
// the Fibonacci numbers and Zeckendorf's sum.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/game.hpp"

namespace sylver::games {
namespace {

class DynamicNim final : public Game {
 public:
  explicit DynamicNim(Count factor) : factor_(factor) {
    for (std::size_t least = 0; terms_.back() <= kLargestArgument;) {
      while (terms_[least] <= (terms_.back() - 1) / factor) ++least;
      terms_.push_back(terms_.back() + terms_[least]);
    }
    SpragueGrundy solver([factor](Count position, auto&& option) {
      const Count heap = larger_in(position);
      for (Count take = 1; take <= position - pair_number(heap, 0); ++take)
        option(pair_number(heap - take, std::min(factor * take, heap - take)), 0);
    });
    solver.value(pair_number(kLargestSolved, kLargestSolved));
    small_values_ = solver.values();
  }

  // What a winning move leaves starts with a summand above F times the move. So the move is a tail of the
  // sum.
  Analysis analyse(Arguments arguments, std::size_t most_moves) const override {
    const Count heap = arguments[0];
    const Count limit = std::min(arguments[1], heap);
    const std::vector<Count> summands = summands_of(heap);
    Analysis analysis{heap > 0 && summands.back() <= limit};
    Count take = 0;
    for (auto summand = summands.rbegin(); summand != summands.rend(); ++summand) {
      take += *summand;
      if (take <= limit && (take == heap || take <= (summand[1] - 1) / factor_))
        analysis.add({take}, most_moves);
    }
    if (analysis.is_won == false) analysis.nim_value = 0;
    if (heap <= kLargestSolved) analysis.nim_value = small_values_[pair_number(heap, limit)];
    return analysis;
  }

  std::string explain(Arguments arguments) const override {
    if (arguments[0] == 0) return "The heap is empty.";
    const std::vector<Count> summands = summands_of(arguments[0]);
    const char* terms = factor_ == 1   ? "powers of two"
                        : factor_ == 2 ? "Fibonacci numbers"
                                       : "Schwenk's numbers for this factor";
    return fmt::format("{} = {}, in {}. The least summand, {}, is {} the limit {}.", arguments[0],
                       fmt::join(summands, "+"), terms, summands.back(),
                       summands.back() <= arguments[1] ? "within" : "beyond", arguments[1]);
  }

 private:
  /// The theorem gives no nim value but 0, so those of small heaps are computed.
  static constexpr Count kLargestSolved = 256;

  /// Descending.
  std::vector<Count> summands_of(Count heap) const {
    std::vector<Count> summands;
    for (; heap > 0; heap -= summands.back())
      summands.push_back(std::upper_bound(terms_.begin(), terms_.end(), heap)[-1]);
    return summands;
  }

  Count factor_;
  std::vector<Count> terms_{1};
  std::vector<NimValue> small_values_;
};

}  // namespace

std::unique_ptr<Game> make_dynamic_nim(Count factor) { return std::make_unique<DynamicNim>(factor); }

}  // namespace sylver::games
