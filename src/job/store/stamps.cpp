#include "job/store/stamps.hpp"

#include "facts/verdicts.hpp"
#include "search/solver.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kUnlimited = INT64_MAX;

// Goes up when a release corrects a fault that stored rows may have. Release 1.1 and earlier wrote none.
constexpr std::int64_t kRevision = 1;

// Before revision 1 a table could count as complete though it had lost a nim value, or a row that `where`
// could not yet judge. Conditions took an answer that might not be least for the least, and so did tables of
// games.
bool may_have_misjudged(const TableDefinition& table) {
  const SearchOptions& search = table.settings.search;
  if (table.source.direct) return search.moves == Moves::least;
  const auto needs_search = [&](const Condition& condition) {
    return table.layout.needs_search(condition.expression);
  };
  return search.nim || std::ranges::any_of(table.where, needs_search) ||
         (table.expect && table.source.shape.answer);
}

}  // namespace

// Before revision 1 the sum of an Apery set could overflow, which gave a wrong genus and perhaps a wrong N.
// Its m elements are each below m 2^31, so that needs a multiplicity m above 2^16. No move raises the
// multiplicity.
bool may_have_overflowed(const Attributes& stored, Number multiplicity) {
  constexpr Number kLargestSafeMultiplicity = Number{1} << 16;
  return stored.integer("revision") < 1 && multiplicity > kLargestSafeMultiplicity;
}

bool has_raised_limit(const Attributes& stored, const Settings& settings) {
  const Attributes now = stamp_of(settings);
  const auto is_raised = [&](const char* limit) { return now.integer(limit) > stored.integer(limit); };
  // Memory left to the default differs from node to node, which matters only to the rows that it cut short.
  const bool memory_matters = settings.resources.memory_bytes || stored.integer("limited_by_memory") > 0;
  const bool has_more_disk =
      stored.integer("limited_by_memory") > 0 && (is_raised("disk_bytes") || is_raised("has_scratch"));
  return has_more_disk || is_raised("max_move") || is_raised("time_limit_ms") ||
         (memory_matters && is_raised("memory_bytes"));
}

Attributes stamp_of(const Settings& settings) {
  const SearchOptions& search = settings.search;
  return {{"revision", kRevision},
          {"limits", describe(settings)},
          {"max_move", search.max_move.value_or(kUnlimited)},
          {"time_limit_ms", search.time_limit ? search.time_limit->count() : kUnlimited},
          {"memory_bytes", static_cast<std::int64_t>(std::min<std::uint64_t>(
                               resolved(settings.resources).memory_bytes.value(), kUnlimited))},
          {"disk_bytes", static_cast<std::int64_t>(settings.resources.disk_bytes.value_or(kUnlimited / 2))},
          {"has_scratch", settings.resources.scratch ? 1 : 0},
          {"moves", search.moves ? static_cast<int>(*search.moves) : -1},
          {"engine", static_cast<int>(search.engine)},
          {"theorems", search.theorems ? 1 : 0},
          {"assume", settings.assume ? 1 : 0}};
}

Attributes stamp_in(const Attributes& attributes) {
  Attributes stamp = stamp_of({});
  for (auto& [name, value] : stamp) {
    if (attributes.contains(name)) value = attributes.at(name);
  }
  return stamp;
}

bool has_same_method(const Attributes& stored, const Settings& settings) {
  return stored.integer("engine") == static_cast<int>(settings.search.engine) &&
         (stored.integer("theorems", 1) != 0) == settings.search.theorems;
}

Moves moves_asked(const Attributes& stored, const Position& position) {
  const std::int64_t code = stored.integer("moves", -1);
  return code < 0 ? moves_wanted(position, {}) : static_cast<Moves>(code);
}

bool is_unfinished(const Attributes& stored) {
  return stored.integer("complete") == 0 || stored.integer("unconfirmed") > 0;
}

bool stands(const Attributes& stored, const TableDefinition& table) {
  if (!has_same_method(stored, table.settings) || stored.integer("limited_by_pending") > 0) return false;
  if (stored.integer("revision") < kRevision &&
      (may_have_misjudged(table) || may_have_overflowed(stored, table.largest_multiplicity())))
    return false;
  return !is_unfinished(stored) || !has_raised_limit(stored, table.settings);
}

}  // namespace sylver
