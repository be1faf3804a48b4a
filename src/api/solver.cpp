#include "sylver/solver.hpp"

#include "api/session.hpp"
#include "base/machine/subprocess.hpp"
#include "table/write_apart.hpp"

namespace sylver {

// A program may change its working folder while the Solver lives.
Solver::Solver(const Paths& facts, const Notice& notice) {
  Paths stores;
  for (const std::filesystem::path& store : facts) stores.push_back(store.empty() ? store : absolute(store));
  session_ = std::make_unique<Session>("a program's Solver", stores, notice);
}

Solver::Solver(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::save() { session_->save(); }

Verdict Solver::solve(const Position& position, const Request& request) {
  return session_->solve({&position, 1}, request).front();
}

std::vector<Verdict> Solver::solve(const std::vector<Position>& positions, const Request& request) {
  return session_->solve(positions, request);
}

Explanation Solver::explain(const Position& position, const Request& request) {
  return session_->explain(position, request);
}

ProofSummary Solver::prove(const Position& position, const ProofOutput& output, const Request& request) {
  return session_->prove(position, output, request).summary;
}

ProofSummary Solver::prove_table(const std::filesystem::path& result, const std::optional<std::string>& table,
                                 const ProofOutput& output, const Request& request) {
  return session_->prove_table(result, table, output, request).summary;
}

FamilyVerdict Solver::solve_family(const Family& family, const Request& request) {
  return session_->solve(family, request);
}

ProofSummary Solver::prove_family(const Family& family, const ProofOutput& output, const Request& request) {
  return session_->prove(family, output, request).summary;
}

Strategy Solver::strategy(const Position& position, int depth, const Request& request) {
  return session_->strategy(position, depth, request);
}

Strategy Solver::strategy_in_proof(const std::filesystem::path& proof, int depth, const Request& request) {
  return session_->strategy_in_proof(proof, depth, request);
}

std::string Solver::plot(const Position& position, const std::string& caption, const Request& request) {
  return session_->plot(position, caption, request);
}

Verdict solve(const Position& position, const SearchOptions& options, const Resources& resources,
              const std::stop_token& stop) {
  return Solver().solve(position, {options, resources, stop});
}

std::vector<Verdict> solve(const std::vector<Position>& positions, const SearchOptions& options,
                           const Resources& resources, const std::stop_token& stop) {
  return Solver().solve(positions, {options, resources, stop});
}

void embed(const std::filesystem::path& program_folder, bool writes_in_child) {
  set_program_folder(program_folder);
  protect_host_from_failed_writes(writes_in_child);
}

}  // namespace sylver
