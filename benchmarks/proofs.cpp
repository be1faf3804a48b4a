#include <fmt/format.h>

#include "bench.hpp"
#include "text/quantities.hpp"

namespace sylver {

void proofs_suite(Bench& bench) {
  const std::string proof = bench.scratch("proof.h5");
  for (const char* position : {"16,20,28,86,105", "12,16,22", "16,26,88"}) {
    const Measurement writing = bench.sylver(
        {"prove", position, "--output", proof, "--threads", "2", "--time-limit", "none"}, " is P");
    bench.report(fmt::format("`{{{}}}`, prove, two threads", position), writing,
                 format_bytes(static_cast<double>(std::filesystem::file_size(proof))));
    bench.report(fmt::format("`{{{}}}`, verify, two threads", position),
                 bench.sylver({"verify", proof, "--threads", "2", "--memory", "8G"}, "Verified"));
  }
}

}  // namespace sylver
