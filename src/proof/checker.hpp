// The door to sylver-check, which runs as a process of its own.
#pragma once

#include "proof/prover.hpp"

namespace sylver {

/// What one run of the checker says of a proof.
struct Check {
  /// The checker's exit statuses. `unreadable` says that the file is no proof that it can read, or that the
  /// command was wrong.
  enum class Status : std::uint8_t { valid = 0, invalid = 1, unreadable = 2, not_checked = 3 };

  Status status = Status::not_checked;
  /// What is verified, or else why not.
  std::string message{};
  /// The outcome that the proof states. Only prove_and_check() sets it.
  Outcome outcome = Outcome::unknown;
};

/// Gives the checker the threads at hand and the budget's memory. Throws Stopped and LimitReached.
/// With `lists_rows`, the message on the proof of a table lists all that it states. With a `scratch` folder,
/// the checker keeps there what does not fit into memory, and resumes from there if it was stopped.
Check check_proof(const std::filesystem::path& proof, const Budget& budget, const MoveStatement& moves = {},
                  bool lists_rows = false, const std::optional<std::filesystem::path>& scratch = {});

/// Proves a position and has the proof checked. If either meets a limit, it is not checked.
Check prove_and_check(const Position& position, const SearchOptions& options, const SearchContext& context,
                      const MoveStatement& moves = {});

}  // namespace sylver
