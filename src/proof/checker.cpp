#include "proof/checker.hpp"

#include <fmt/format.h>

#include "machine/parallel.hpp"
#include "proof/prover.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

ProgramResult run_checker(const std::filesystem::path& proof, const Budget& budget) {
  constexpr std::uint64_t kAnyMemory = std::uint64_t{1} << 50;
  std::exception_ptr interruption;
  const auto gives_up = [&] {
    try {
      budget.check();
    } catch (...) {
      interruption = std::current_exception();
    }
    return interruption != nullptr;
  };
  // A name that starts with a dash would be taken for a flag.
  ProgramResult result =
      run_subprocess({sibling_program("sylver-check"), proof.string().starts_with('-') ? "." / proof : proof,
                      "--threads", std::to_string(worker_count()), "--memory",
                      std::to_string(std::min(budget.memory().limit(), kAnyMemory))},
                     gives_up);
  if (interruption) std::rethrow_exception(interruption);
  return result;
}

Outcome checked_outcome(const Position& position, const SearchOptions& options,
                        const SearchContext& context) {
  // Never committed, so it is removed in any case.
  const AtomicFile scratch(std::filesystem::temp_directory_path() / "proof.h5");
  try {
    const Proof proof = prove(position, options, context);
    write_proof(proof, scratch.temporary());
    const ProgramResult checked = run_checker(scratch.temporary(), Budget(context, options.time_limit));
    if (checked.status == 0) return proof.outcome;
    if (checked.error.find("--memory") != std::string::npos) return Outcome::unknown;
    throw std::runtime_error(
        fmt::format("the proof of {} is rejected: {}", position.to_string(), checked.error));
  } catch (const NoProof&) {
    return Outcome::unknown;
  } catch (const LimitReached&) {
    return Outcome::unknown;
  }
}

}  // namespace sylver
