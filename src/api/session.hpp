// The door to all searches of single positions and lists. The public Solver, and so Python, is a Session, and
// so is each of the commands that search. A job comes in by jobs.hpp.
//
// A Session keeps the facts between calls, with their stores. Each call gets the threads and memory of its
// Request, and starts from what the stores hold at that moment.
#pragma once

#include "api/proving.hpp"
#include "print/words/positions.hpp"
#include "search/assumptions.hpp"
#include "search/knowledge.hpp"
#include "search/sieve_window.hpp"

namespace sylver {

class Session {
 public:
  /// `source` is the name under which the last of the `stores` lists the new facts, such as "solve {6,9}".
  /// The stores are refused if their facts need more memory than `resources` have.
  Session(std::string source, const Paths& stores, const Notice& notice,
          const std::optional<Resources>& resources = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Saves. If that fails, only the notice hears of it.
  ~Session();

  // As the functions of Solver.
  std::vector<Verdict> solve(std::span<const Position> positions, const Request& request);
  Explanation explain(const Position& position, const Request& request);
  WrittenProof prove(const Position& position, const ProofOutput& output, const Request& request);
  WrittenProof prove_table(const std::filesystem::path& result, const std::optional<std::string>& table,
                           const ProofOutput& output, const Request& request);
  FamilyVerdict solve(const Family& family, const Request& request);
  WrittenProof prove(const Family& family, const ProofOutput& output, const Request& request);
  Strategy strategy(const Position& position, int depth, const Request& request);
  Strategy strategy_in_proof(const std::filesystem::path& proof, int depth, const Request& request);
  std::string plot(const Position& position, const std::string& caption, const Request& request);
  void save();

  /// What plot() draws.
  SieveWindow sieve(const Position& position, const Request& request);

  /// Its mates, which take a second or so, and what the stores say of it.
  PositionInfo info(const Position& position);
  /// For a verdict of the last call that is unknown: what would follow if the claims in the stores were true.
  ConditionalOutcome assume(const Position& position, const Verdict& verdict);
  const FactBase& facts() { return knowledge().facts(); }

 private:
  template <class Work>
  auto search(const Request& request, Work&& work);
  Knowledge& knowledge();
  void close();
  /// Reads what others have added. If they have withdrawn or removed anything, all is read again.
  void catch_up();

  std::string source_;
  Paths stores_;
  Notice notice_;
  std::optional<std::uint64_t> memory_bytes_;
  /// Absent after a withdrawal or a contradiction, until the stores are read again.
  std::optional<Knowledge> knowledge_;
  /// The time spent in calls since the last save.
  std::chrono::steady_clock::duration unsaved_{};
};

}  // namespace sylver
