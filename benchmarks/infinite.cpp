#include <fmt/format.h>

#include "bench.hpp"
#include "import/written_table.hpp"

namespace sylver {

void sieve_suite(Bench& bench) {
  const auto beside_release = [&](const std::string& position, const std::string& expected,
                                  const Words& flags) {
    bench.beside_release(fmt::format("`{{{}}}`:{}", position, expected),
                         [&] { return bench.solve(position, 1, expected, flags); });
  };
  beside_release("16,26,88", " is P", {});
  beside_release("8,30,34", " 49337", {});
  beside_release("6,44,82", " 5993171", {"--max-move", "6000000"});
  beside_release("16,38,68,72", " 257", {"--moves", "any"});
  beside_release("16,38,72", " is P", {});
  for (const char* wider : {"18,40,44,66,70", "24,34,40,54,62,66"})
    beside_release(wider, " is ", {"--moves", "all", "--max-move", "500"});
  if (!bench.known_values()) return;

  const TextFile published =
      TextFile::read(*bench.known_values() / "published/sicherman-p-positions.tsv", "a table");
  std::string list;
  read_positions(published, [&](const Position& position) {
    if (position.gcd() == 2) list += position.to_string() + "\n";
  });
  bench.write("even.txt", list);
  bench.beside_release("Sicherman's 251 even P-positions", [&] {
    return bench.run("[[table]]\nname = 't'\nkind = 'list'\nfile = 'even.txt'\nmax_move = 4_000_000", 1,
                     "251 P, 0 N and 0 unknown");
  });
}

}  // namespace sylver
