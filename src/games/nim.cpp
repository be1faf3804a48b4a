// Nim, solved by Bouton, and the game of one heap with a fixed limit.
#include <functional>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/game.hpp"

namespace sylver::games {
namespace {

class Nim final : public Game {
 public:
  Analysis analyse(Arguments heaps, std::size_t most_moves) const override {
    const NimValue sum = nim_sum(heaps);
    Analysis analysis{sum != 0, sum};
    for (Count index = 0; index < std::ssize(heaps); ++index) {
      if ((heaps[index] ^ sum) < heaps[index])
        analysis.add({heaps[index] - (heaps[index] ^ sum), index + 1}, most_moves);
    }
    return analysis;
  }

  std::string explain(Arguments heaps) const override {
    return fmt::format(
        "In binary the heaps are {:b}. Added without carries they make {:b}; a winning move leaves 0.",
        fmt::join(heaps, ", "), nim_sum(heaps));
  }

 private:
  static NimValue nim_sum(Arguments heaps) {
    return std::accumulate(heaps.begin(), heaps.end(), NimValue{0}, std::bit_xor());
  }
};

class StaticNim final : public Game {
 public:
  Analysis analyse(Arguments arguments, std::size_t most_moves) const override {
    const Count remainder = arguments[0] % (arguments[1] + 1);
    Analysis analysis{remainder != 0, remainder};
    if (remainder != 0) analysis.add({remainder}, most_moves);
    return analysis;
  }

  std::string explain(Arguments arguments) const override {
    const Count round = arguments[1] + 1;
    return fmt::format("{} = {}*{}+{}. A winning move leaves a multiple of {}.", arguments[0],
                       arguments[0] / round, round, arguments[0] % round, round);
  }
};

}  // namespace

std::unique_ptr<Game> make_nim() { return std::make_unique<Nim>(); }
std::unique_ptr<Game> make_static_nim() { return std::make_unique<StaticNim>(); }

}  // namespace sylver::games
