// A table kind turns the keys of a [[table]] into rows. A new kind is one file, and an entry in kinds.cpp.
#pragma once

#include "engine/cost/sweep_cost.hpp"
#include "job/config/section.hpp"
#include "job/rows/row_layout.hpp"
#include "semigroup/enumeration.hpp"
#include "table/expression/ranges.hpp"

namespace sylver {

enum class Keep : std::uint8_t { all, p_positions, counts };

struct Census {
  /// Of the halves, where the gcd is 2.
  TreeBounds bounds;
  Invariant invariant = Invariant::genus;
  Progression values{};
  Keep keep = Keep::all;
  Number gcd = 1;
};

inline Region region_of(const Census& census) {
  return {{census.bounds.root}, census.bounds.max_genus, census.bounds.max_frobenius};
}
/// Says what a census counts, but not how far, as in "genus gcd 1 contains {7}". Two censuses with the same
/// text have the same positions at each genus or Frobenius number that both cover.
inline std::string census_key_of(const Census& census) {
  return std::string(census.invariant == Invariant::genus ? "genus" : "frobenius") + " gcd " +
         std::to_string(census.gcd) + " contains " + census.bounds.root.to_string();
}
inline RegionSize census_size(const Census& census) { return estimate_size(region_of(census)); }

using CandidateVisitor = std::function<void(Candidate)>;

/// The rows of a companion game, which are no positions of Sylver Coinage and need no search. They have an
/// `outcome` and a `limit`.
class DirectRows {
 public:
  virtual ~DirectRows() = default;
  virtual const Schema& schema() const = 0;
  /// Goes through the rows, and throws InputError at the first that is bad. Throws Stopped.
  virtual std::int64_t count(const std::stop_token& stop) const = 0;
  /// Leaves out the first `skipped` rows, so that a table can be resumed.
  virtual void for_each_batch(std::int64_t skipped, Moves wanted,
                              const std::function<void(const Batch&)>& visit) const = 0;
};

struct RowSource {
  /// The same for all ways of writing the same rows. Job identities rest on it: never change it.
  std::string meaning;
  /// Visits the rows in their order, the same at every call. Throws InputError with a file and a line.
  std::function<void(const CandidateVisitor&)> for_each;
  WantedColumns columns{};
  /// Whether a position is dropped if an earlier row has it.
  bool distinct = false;
  std::optional<Moves> default_moves{};
  std::optional<Census> census{};
  /// Stands in for `for_each` and `columns`.
  std::shared_ptr<const DirectRows> direct{};
  /// What the user should hear of how a file was read.
  std::vector<std::string> notes{};
};

struct TableKind {
  std::string name;
  std::vector<std::string> keys;
  RowSource (*read)(const Section& section);
};

const std::vector<TableKind>& table_kinds();

/// The range under `key`, which lies from `least` to `most`.
Progression read_progression(const Section& section, std::string_view key, Number least, Number most);
std::string meaning_of(const Progression& range);

/// The loops under `for`, whose variables are none of `reserved`.
Loops read_loops(const Section& section, const std::vector<std::string>& reserved);

}  // namespace sylver
