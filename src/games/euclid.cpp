// Euclid, by Cole and Davie: the player to move wins when the numbers are equal or their ratio exceeds the
// golden ratio.
#include <algorithm>

#include <fmt/format.h>

#include "games/game.hpp"

namespace sylver::games {
namespace {

class Euclid final : public Game {
 public:
  // Only the last two multiples can leave a ratio below the golden one.
  Analysis analyse(Arguments numbers, std::size_t most_moves) const override {
    const auto [smaller, larger] = std::minmax(numbers[0], numbers[1]);
    Analysis analysis{is_won(smaller, larger), nim_value(smaller, larger)};
    if (smaller == 0) return analysis;
    for (Count multiple = std::max<Count>(larger / smaller - 1, 1); multiple <= larger / smaller;
         ++multiple) {
      const Count rest = larger - multiple * smaller;
      if (!is_won(std::min(rest, smaller), std::max(rest, smaller)))
        analysis.add({multiple * smaller}, most_moves);
    }
    return analysis;
  }

  std::string explain(Arguments numbers) const override {
    const auto [smaller, larger] = std::minmax(numbers[0], numbers[1]);
    if (smaller == 0) return "With a 0 there is no move.";
    if (smaller == larger) return "The numbers are equal, so one move leaves a 0.";
    return fmt::format("The ratio {}/{} is {} the golden ratio.", larger, smaller,
                       is_won(smaller, larger) ? "above" : "below");
  }

 private:
  // The golden ratio is the positive root of x(x - 1) = 1.
  static bool is_won(Count smaller, Count larger) {
    return smaller > 0 &&
           (smaller == larger || __int128_t{larger} * (larger - smaller) > __int128_t{smaller} * smaller);
  }

  // The options form a chain above the remainder's position, and take the values that it lacks, in order.
  static NimValue nim_value(Count smaller, Count larger) {
    if (smaller == 0) return 0;
    const Count quotient = larger / smaller;
    return quotient <= nim_value(larger % smaller, smaller) ? quotient - 1 : quotient;
  }
};

}  // namespace

std::unique_ptr<Game> make_euclid() { return std::make_unique<Euclid>(); }

}  // namespace sylver::games
