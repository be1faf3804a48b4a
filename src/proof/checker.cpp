#include "proof/checker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/machine/parallel.hpp"
#include "base/machine/subprocess.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

std::vector<std::string> command_for(const std::filesystem::path& proof, const Budget& budget,
                                     const MoveStatement& moves) {
  constexpr std::uint64_t kAnyMemory = std::uint64_t{1} << 50;
  // A name that starts with a dash would be taken for a flag.
  std::vector<std::string> words{sibling_program("sylver-check"),
                                 proof.string().starts_with('-') ? "." / proof : proof, "--progress"};
  const auto add = [&](const char* flag, const auto& value) {
    words.insert(words.end(), {flag, fmt::format("{}", value)});
  };
  add("--threads", worker_count());
  add("--memory", std::min(budget.memory().limit(), kAnyMemory));
  if (moves.winning_moves)
    words.insert(words.end(), {"--winning-moves", fmt::format("{}", fmt::join(*moves.winning_moves, ","))});
  if (moves.last_move) add("--up-to", *moves.last_move);
  if (moves.period) add("--period", *moves.period);
  if (moves.period_start) add("--period-start", *moves.period_start);
  return words;
}

// Takes the lines of progress from the start of the checker's standard error. A complaint can only follow
// them.
void pass_on_progress(std::string& error, const Budget& budget) {
  constexpr std::string_view kMark = "progress: ";
  while (error.starts_with(kMark)) {
    const std::size_t end = error.find('\n');
    if (end == std::string::npos) return;
    budget.report(std::string_view(error).substr(kMark.size(), end - kMark.size()));
    error.erase(0, end + 1);
  }
}

}  // namespace

Check check_proof(const std::filesystem::path& proof, const Budget& budget, const MoveStatement& moves,
                  bool lists_rows, const std::optional<std::filesystem::path>& scratch) {
  std::vector<std::string> command = command_for(proof, budget, moves);
  if (lists_rows) command.emplace_back("--list");
  if (scratch) command.insert(command.end(), {"--scratch", *scratch});
  std::exception_ptr interruption;
  const auto gives_up = [&](ProgramResult& so_far) {
    try {
      pass_on_progress(so_far.error, budget);
      budget.check();
    } catch (...) {
      interruption = std::current_exception();
    }
    return interruption != nullptr;
  };
  ProgramResult result = run_subprocess(std::move(command), gives_up);
  if (interruption) std::rethrow_exception(interruption);
  pass_on_progress(result.error, budget);
  if (!result.status || *result.status > static_cast<int>(Check::Status::not_checked))
    return {Check::Status::not_checked,
            result.error + "sylver-check: the proof was not checked: the checker ended abnormally\n"};
  // Before a complaint, standard output can say that the check was resumed.
  return {static_cast<Check::Status>(*result.status), result.out + (*result.status == 0 ? "" : result.error)};
}

Check prove_and_check(const Position& position, const SearchOptions& options, const SearchContext& context,
                      const MoveStatement& moves) {
  // Never committed, so it is removed in any case.
  const AtomicFile scratch(std::filesystem::temp_directory_path() / "proof.h5");
  Check check;
  Limit limit = Limit::none;
  try {
    limit = limit_of([&] {
      FactBase facts;
      const Proof proof = prove(position, facts, options, context, moves);
      write_proof(proof, scratch.temporary());
      check = check_proof(scratch.temporary(), Budget(context, options.time_limit), moves);
      check.outcome = proof.statements.front().outcome;
    });
  } catch (const NoProof& missing) {
    limit = missing.verdict.limit;
  }
  if (limit != Limit::none) check.message = fmt::format("its proof met the limit '{}'", to_string(limit));
  return check;
}

}  // namespace sylver
