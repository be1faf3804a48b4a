// Searches that remember what earlier ones have proved, and proofs that a referee can check.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sylver/error.hpp"
#include "sylver/explanation.hpp"
#include "sylver/paths.hpp"
#include "sylver/strategy.hpp"

namespace sylver {

/// The limits of one call. A stop request throws Stopped, and the facts found so far are kept.
struct Request {
  SearchOptions search{};
  Resources resources{};
  std::stop_token stop{};
  ProgressCallback progress{};

  /// The defaults of verify(): ten seconds for each row, and no largest move.
  static Request for_verify() { return {{.max_move = std::nullopt, .time_limit = std::chrono::seconds(10)}}; }

  /// Sets an option by its configuration key, as in set("time_limit", "10m"). Throws InputError.
  void set(const std::string& key, const std::string& value);
};

/// How the value of an option of a search or a job is written, for a host that has types of its own: "TIME",
/// "SIZE", "N", "DIR", a choice such as "all|any", and so on. Empty for a switch, and for an unknown key.
std::string_view value_name_of(std::string_view key);

/// Where a proof goes. A proof of something else that is there already is kept, as FILE.old. Any other file
/// is refused.
struct ProofOutput {
  std::filesystem::path file;
  /// Replaces the file whatever it holds, and keeps no copy.
  bool overwrite = false;
};

/// What a table says, or leaves open, and its proof does not show.
struct UnprovedRow {
  Position position;
  /// Where it is one of the position's winning moves that is not proved.
  std::optional<Number> move{};
  /// Whether the table has no outcome to prove.
  bool is_unknown = false;
  std::string cause{};
};

struct ProofSummary {
  /// What is proved, in words.
  std::string statement;
  std::vector<UnprovedRow> unproved{};
};

/// For a result file: how many rows are solved again by another method, and the seed that draws them.
struct Sample {
  std::int64_t rows = 200;
  std::uint64_t seed = 1;
  /// For a proof: after this time it is left unchecked.
  std::optional<std::chrono::milliseconds> time_for_proof{};
  /// For the proof of a table: whether the report lists all that it states.
  bool lists_rows = false;
};

struct Verification {
  /// The proof is valid, or no fault was found in the result.
  bool is_valid = false;
  /// Whether everything in the file was checked, and no row is unknown.
  bool is_complete = false;
  std::string report{};
};

class Session;

/// Use it from one thread at a time. All its functions throw InputError for bad input, and FileError for a
/// failed write.
class Solver {
 public:
  using Notice = sylver::Notice;

  /// It reads the stores `facts`, and adds to the last. Each call starts from what they hold then, without
  /// what has been withdrawn. `notice` hears of such things as a damaged file, or a claim that has fallen.
  explicit Solver(const Paths& facts = {}, const Notice& notice = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) = delete;
  /// Saves. If that fails, only `notice` hears of it.
  ~Solver();

  Verdict solve(const Position& position, const Request& request = {});
  /// The positions share their work, and each has the whole time limit.
  std::vector<Verdict> solve(const std::vector<Position>& positions, const Request& request = {});
  Explanation explain(const Position& position, const Request& request = {});

  /// Throws NotProved, and writes nothing, if the outcome stays unknown or its proof is beyond the limits.
  ProofSummary prove(const Position& position, const ProofOutput& output, const Request& request = {});
  /// One proof of the decided rows and listed winning moves of a table, or without a name of all tables of
  /// positions. Throws NotProved if it can prove none.
  ProofSummary prove_table(const std::filesystem::path& result, const std::optional<std::string>& table,
                           const ProofOutput& output, const Request& request = {});

  /// The outcome and winning moves for every n; `request.search.moves` does not apply. Throws InputError,
  /// with the reason, if no method covers the family.
  FamilyVerdict solve_family(const Family& family, const Request& request = {});
  /// Throws NotProved if a limit leaves any of it open.
  ProofSummary prove_family(const Family& family, const ProofOutput& output, const Request& request = {});

  /// The winner's answers to the next `depth` moves of the loser. Throws InputError if they are over 200,000.
  Strategy strategy(const Position& position, int depth = 1, const Request& request = {});
  /// The same with the answers of a proof, which is checked first. A search finds those that it does not
  /// list.
  Strategy strategy_in_proof(const std::filesystem::path& proof, int depth = 1, const Request& request = {});
  /// The sieve of an even position, in SVG.
  std::string plot(const Position& position, const std::string& caption = {}, const Request& request = {});

  /// Writes the new facts to the store. That happens by itself after every second or so of searching.
  void save();

 private:
  std::unique_ptr<Session> session_;
};

/// Checks a proof with the program sylver-check, or a result file as `sylver verify` does. It believes no
/// stored fact. Throws InputError if the file is neither.
Verification verify(const std::filesystem::path& file, const Sample& sample = {},
                    const Request& request = Request::for_verify());

/// For a host such as an interpreter, which is not installed beside sylver-check and must outlive a failed
/// write. From now on the checker is sought in `program_folder`, and proofs and facts are written by a child
/// process, since after a failed write HDF5 1.10 crashes the process at its exit. Call it before any other
/// thread uses the library. A host that always leaves by _exit needs no such child.
void embed(const std::filesystem::path& program_folder, bool writes_in_child = true);

}  // namespace sylver
