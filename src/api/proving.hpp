// From a position, a family or a result file to a proof on the disk, for Session::prove() and prove_table().
#pragma once

#include "proof/prover.hpp"
#include "sylver/solver.hpp"

namespace sylver {

struct WrittenProof {
  Proof proof;
  ProofSummary summary;
};

/// The search that a proof is made by.
struct ProofSearch {
  FactBase& facts;
  const SearchOptions& options;
  const SearchContext& context;
  const Notice& notice;
};

// These throw as the functions of Solver do, and InputError before any long work.
WrittenProof write_proof_of(const Position& position, const ProofOutput& output, const ProofSearch& search);
WrittenProof write_proof_of(const Family& family, const ProofOutput& output, const ProofSearch& search);
WrittenProof write_proof_of_table(const std::filesystem::path& result,
                                  const std::optional<std::string>& table, const ProofOutput& output,
                                  const ProofSearch& search);

}  // namespace sylver
