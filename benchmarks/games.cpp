#include "bench.hpp"

namespace sylver {

void games_suite(Bench& bench) {
  bench.report("Yahtzee, the empty card, two threads",
               bench.sylver({"game", "yahtzee", "--threads", "2"}, "254.5896"));
  for (const std::string game : {"euclid", "fibonacci-nim", "kayles"}) {
    bench.report("A table of 10^6 rows of " + game,
                 bench.run("[[table]]\nname = 't'\nkind = 'game'\ngame = '" + game +
                               "'\nfor = ['a = 1..1000', 'b = 1..1000']",
                           1, "1,000,000 positions"));
  }
}

}  // namespace sylver
