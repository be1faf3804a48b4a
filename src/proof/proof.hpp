// A proof, as docs/internals/proof-format.md defines it.
#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "engine/sieve/row_store.hpp"
#include "semigroup/gaps.hpp"
#include "sylver/family.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// Version 2 added proofs with more than one statement, version 3 Rule::stealing, and version 4 families.
inline constexpr FileFormat kProofFormat{"sylver proof", 4};

/// Why an assertion holds; "Assertions" in docs/internals/proof-format.md gives the conditions of each rule.
/// The codes are stored in proofs, and never change.
enum class Rule : std::uint8_t {
  over = 0,
  move = 1,
  hutchings = 2,
  member = 3,
  cell = 4,
  short_position = 5,
  period = 6,
  prime = 7,
  pairing = 8,
  stealing = 9,
};

inline Outcome outcome_under(Rule rule) {
  return rule <= Rule::hutchings || rule == Rule::stealing ? Outcome::N : Outcome::P;
}

/// One line of a proof: the position has the outcome_under() its rule.
struct Assertion {
  Position position;
  Rule rule;
  /// Under Rule::move and Rule::stealing.
  Number move = 0;
  /// Indices of earlier assertions.
  std::vector<std::int64_t> premises{};
};

/// A finite P-position of the strategy set Q. `replies` has an answer to each move from 2 up, in the order of
/// the moves, and each leads back into Q.
struct StrategyEntry {
  /// With no more words than its largest gap needs.
  Gaps gaps;
  std::vector<std::int32_t> replies{};
};

/// An even part whose sieve rows below `rows` the checker computes.
struct Replay {
  Position even_part;
  Row rows = 0;
  /// 0 where no period is asserted.
  Row period = 0;
  Row period_start = 0;
};

/// What a proof sets out to show. Its assertions are the steps on the way.
struct Statement {
  Position position;
  Outcome outcome = Outcome::unknown;
  /// Only in the proof of a table. Others may win too.
  std::vector<Number> winning_moves{};

  bool operator==(const Statement&) const = default;
};

struct Proof {
  /// Unless it is of a table there is one, which the last assertion proves.
  std::vector<Statement> statements;
  bool is_of_table = false;
  std::vector<Assertion> assertions;
  std::deque<StrategyEntry> members;
  /// By ascending genus.
  std::vector<Replay> replays;
  /// Only in the proof of a family. That counts as one of a table, whose rows are what the family rests on.
  std::optional<FamilyVerdict> family{};
};

/// Throws FileError.
void write_proof(const Proof& proof, const std::filesystem::path& path);

// These read a stored proof, and throw as TableFileReader does. They check nothing.

std::vector<Assertion> assertions_in(const TableFileReader& proof);
std::deque<StrategyEntry> strategy_set_in(const TableFileReader& proof);

/// What a proof is about.
struct Subject {
  std::vector<Statement> statements;
  bool is_of_table = false;
  std::optional<Family> family{};

  bool operator==(const Subject&) const = default;
};
Subject subject_of(const TableFileReader& proof);

}  // namespace sylver
