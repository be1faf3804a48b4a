#include <fmt/format.h>

#include "bench.hpp"
#include "reading/written_table.hpp"

namespace sylver {

void sieve_suite(Bench& bench) {
  bench.report_one_and_two("`{16,26,82,88,701}`", "16,26,82,88,701", " is P", {});
  bench.report_one_and_two("`{16,38,68,72}` to its winner", "16,38,68,72", "257", {"--moves", "any"});
  bench.report("`{16,38,72}` proved P, two threads", bench.solve("16,38,72", 2, " is P"));
  bench.report("`{6,44,82}` to 5993171", bench.solve("6,44,82", 1, "5993171", {"--max-move", "6000000"}));
  if (!bench.known_values()) return;

  const TextFile published =
      TextFile::read(*bench.known_values() / "published/sicherman-p-positions.tsv", "a table");
  std::string list;
  read_positions(published, [&](const Position& position) {
    if (position.gcd() == 2) list += position.to_string() + "\n";
  });
  bench.write("even.txt", list);
  bench.report("Sicherman's 251 even P-positions, two threads",
               bench.run("[[table]]\nname = 't'\nkind = 'list'\nfile = 'even.txt'\nmax_move = 4_000_000", 2,
                         "251 P, 0 N and 0 unknown"));
}

}  // namespace sylver
