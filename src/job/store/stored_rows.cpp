#include "job/store/stored_rows.hpp"

#include <algorithm>
#include <numeric>

#include "engine/solver.hpp"
#include "engine/verdicts.hpp"
#include "job/tally.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kUnlimited = INT64_MAX;

// Goes up when a release corrects a fault that stored rows may have. Release 1.1 and earlier wrote none.
constexpr std::int64_t kRevision = 1;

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
  return is_raised("max_move") || is_raised("time_limit_ms") || (memory_matters && is_raised("memory_bytes"));
}

bool holds_what_is_asked(Verdict& verdict, const Position& position, const Attributes& stored,
                         const SearchOptions& options) {
  const Moves wanted = moves_wanted(position, options);
  const bool is_least =
      stored.integer("moves", -1) == static_cast<int>(Moves::least) && verdict.limit == Limit::none;
  if (!answers(verdict, wanted) && !(wanted == Moves::least && is_least)) return false;
  if (options.nim && position.is_finite() && !verdict.nim_value) return false;
  if (!options.nim) verdict.nim_value.reset();
  verdict.limit = Limit::none;
  verdict.searched_to.reset();
  verdict.open_moves.clear();
  keep_wanted(verdict, wanted);
  return true;
}

}  // namespace

Attributes stamp_of(const Settings& settings) {
  const SearchOptions& search = settings.search;
  return {{"revision", kRevision},
          {"limits", describe(settings)},
          {"max_move", search.max_move.value_or(kUnlimited)},
          {"time_limit_ms", search.time_limit ? search.time_limit->count() : kUnlimited},
          {"memory_bytes", static_cast<std::int64_t>(std::min<std::uint64_t>(
                               resolved(settings.resources).memory_bytes.value(), kUnlimited))},
          {"moves", search.moves ? static_cast<int>(*search.moves) : -1},
          {"engine", static_cast<int>(search.engine)},
          {"theorems", search.theorems ? 1 : 0}};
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

bool stands(const Attributes& stored, const TableDefinition& table) {
  if (!has_same_method(stored, table.settings) || stored.integer("limited_by_pending") > 0) return false;
  if (stored.integer("revision") < kRevision && may_have_overflowed(stored, table.largest_multiplicity()))
    return false;
  return stored.integer("complete") != 0 || !has_raised_limit(stored, table.settings);
}

std::span<const std::uint32_t> RowFinder::rows_of(std::span<const Number> generators) {
  const auto generators_of = [&](std::uint32_t row) {
    return std::span(segment_.positions[row].generators());
  };
  if (sorted_.empty()) {
    sorted_.resize(segment_.positions.size());
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::ranges::sort(sorted_, std::ranges::lexicographical_compare, generators_of);
  }
  const auto first =
      std::ranges::lower_bound(sorted_, generators, std::ranges::lexicographical_compare, generators_of);
  return {first, std::ranges::upper_bound(first, sorted_.end(), generators,
                                          std::ranges::lexicographical_compare, generators_of)};
}

void recall(const TableFileReader& file, const TableInfo& stored, Trust trust, const Settings& settings,
            RowFinder& finder, Verdicts& verdicts) {
  if (!find_column(stored.schema, "position") ||
      (trust == Trust::own && !has_same_method(stored.attributes, settings)))
    return;
  const bool takes_limited =
      trust == Trust::everything || (trust == Trust::own && !has_raised_limit(stored.attributes, settings));

  const RowReader reader(stored.schema);
  const std::size_t position_column = find_column(stored.schema, "position").value();
  file.for_each_batch(stored, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const std::uint32_t> matches = finder.rows_of(batch.columns[position_column].list(row));
      if (matches.empty() || verdicts[matches.front()]) continue;
      const Position& position = finder.segment().positions[matches.front()];
      if (may_have_overflowed(stored.attributes, position.multiplicity())) continue;
      Verdict verdict = reader.verdict(batch, row);
      const bool is_usable =
          trust == Trust::finished_rows
              ? holds_what_is_asked(verdict, position, stored.attributes, settings.search)
              : verdict.limit == Limit::none || (takes_limited && verdict.limit != Limit::pending);
      for (const std::uint32_t match : is_usable ? matches : matches.first(0)) verdicts[match] = verdict;
    }
  });
}

void write_verdicts(TableFileWriter& file, const std::string& name, const Settings& settings,
                    const Segment& segment, const Verdicts& verdicts) {
  const RowLayout layout({.nim = settings.search.nim, .invariants = false});
  Batch batch(layout.schema());
  Tally tally;
  for (std::size_t row = 0; row < verdicts.size(); ++row) {
    if (!verdicts[row]) continue;
    layout.append(batch, {segment.positions[row]}, *verdicts[row]);
    tally.count(*verdicts[row]);
    ++tally.summary.rows;
  }
  file.add_table(name, layout.schema());
  file.append(batch);
  file.set_table_attributes(stamp_of(settings));
  file.set_table_attributes(tally.to_attributes());
}

}  // namespace sylver
