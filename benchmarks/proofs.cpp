#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "bench.hpp"

namespace sylver {

void proofs_suite(Bench& bench) {
  const std::string proof = bench.scratch("proof.h5");
  // Each release's proof is checked by that release.
  const Words prove{"prove", "16,20,28,82,145", "--output", proof, "--threads", "1", "--time-limit", "none"};
  bench.beside_release("`{16,20,28,82,145}`, prove", [&] { return bench.sylver(prove, " is P"); });
  bench.beside_release("`{16,20,28,82,145}`, verify", [&] {
    bench.sylver(prove, " is P");
    return bench.sylver({"verify", proof, "--threads", "1"}, "Verified");
  });
  for (const char* position : {"12,16,22", "16,26,88"}) {
    const Measurement writing = bench.sylver(
        {"prove", position, "--output", proof, "--threads", "2", "--time-limit", "none"}, " is P");
    bench.report(fmt::format("`{{{}}}`, prove, two threads", position), writing,
                 format_bytes(static_cast<double>(std::filesystem::file_size(proof))));
    bench.report(fmt::format("`{{{}}}`, verify, two threads", position),
                 bench.sylver({"verify", proof, "--threads", "2", "--memory", "8G"}, "Verified"));
  }
}

}  // namespace sylver
