// The checker, on the two largest proofs of results/proofs.
#include "bench.hpp"

namespace sylver {
namespace {

void report_check(Bench& bench, const std::string& work, const std::string& name, Words flags) {
  // The build names this file by its full path.
  const std::filesystem::path source = std::filesystem::path(__FILE__).parent_path().parent_path();
  flags.insert(flags.begin(), {"verify", source / "results/proofs" / name, "--threads", "2"});
  const Measurement checked = bench.sylver(flags, "Verified");
  bench.report(work + ", two threads", checked);
  bench.report("Its processor time", {checked.core_seconds, checked.mebibytes, ""});
}

}  // namespace

void checker_suite(Bench& bench) {
  report_check(bench, "Checking the proof of `{16,42,70}`", "16-42-70.h5", {});
  report_check(bench, "Checking the proof of `{16,44,102}` with `--memory 2G` and a scratch folder",
               "16-44-102.h5", {"--memory", "2G", "--scratch", bench.scratch("checker")});
}

}  // namespace sylver
