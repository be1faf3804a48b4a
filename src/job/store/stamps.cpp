#include "job/store/stamps.hpp"

#include "job/rows/stored_facts.hpp"
#include "search/consult.hpp"
#include "search/resources.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kUnlimited = INT64_MAX;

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
         (table.expect && table.source.columns.answer);
}

// Before revision 2, a condition took a row that was never searched to have no open moves.
bool asks_about_open_moves(const TableDefinition& table) {
  const std::optional<std::size_t> column = find_column(table.schema(), "open_moves");
  const auto uses_it = [&](const Condition& condition) {
    return column && condition.expression.uses(*column);
  };
  return std::ranges::any_of(table.where, uses_it) || (table.expect && uses_it(*table.expect));
}

}  // namespace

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

Settings without_limits(Settings settings) {
  settings.search.max_move.reset();
  settings.search.time_limit.reset();
  settings.resources.memory_bytes = UINT64_MAX;
  return settings;
}

Settings no_higher_than(const Attributes& stored, Settings settings) {
  const Attributes now = stamp_of(settings);
  const auto is_lower = [&](const char* limit) {
    return stored.integer(limit, kUnlimited) < now.integer(limit);
  };
  SearchOptions& search = settings.search;
  if (is_lower("max_move")) search.max_move = stored.integer("max_move");
  if (is_lower("time_limit_ms"))
    search.time_limit = std::chrono::milliseconds(stored.integer("time_limit_ms"));
  if (is_lower("memory_bytes")) settings.resources.memory_bytes = stored.integer("memory_bytes");
  search.engine = static_cast<Engine>(stored.integer("engine"));
  search.theorems = stored.integer("theorems", 1) != 0;
  return settings;
}

// Before revision 2 a cross-check could copy rows from a result that it reused.
bool has_same_method(const Attributes& stored, const SearchOptions& search) {
  return stored.integer("engine") == static_cast<int>(search.engine) &&
         (stored.integer("theorems", 1) != 0) == search.theorems &&
         (stored.integer("revision") >= 2 || !is_cross_check(search));
}

bool has_same_form(const Attributes& stored, const TableDefinition& table) {
  return stored.text("expect") == (table.expect ? table.expect->expression.text() : "") &&
         (stored.integer("assume") != 0) == table.settings.assume;
}

bool is_unfinished(const Attributes& stored) {
  return stored.integer("complete") == 0 || stored.integer("unconfirmed") > 0;
}

bool stands(const Attributes& stored, const TableDefinition& table) {
  if (!has_same_method(stored, table.settings.search) || stored.integer("limited_by_pending") > 0)
    return false;
  if (stored.integer("revision") < 1 &&
      (may_have_misjudged(table) || may_have_overflowed(stored, table.largest_multiplicity())))
    return false;
  if (stored.integer("revision") < 2 && asks_about_open_moves(table)) return false;
  return !is_unfinished(stored) || !has_raised_limit(stored, table.settings);
}

}  // namespace sylver
