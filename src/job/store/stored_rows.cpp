#include "job/store/stored_rows.hpp"

#include <algorithm>
#include <numeric>

#include "engine/solver.hpp"
#include "engine/verdicts.hpp"
#include "job/tally.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kUnlimited = INT64_MAX;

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
  return {{"limits", describe(settings)},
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

bool stands(const Attributes& stored, const Settings& settings) {
  if (!has_same_method(stored, settings) || stored.integer("limited_by_pending") > 0) return false;
  return stored.integer("complete") != 0 || !has_raised_limit(stored, settings);
}

void recall(const TableFileReader& file, const TableInfo& stored, Trust trust, const Settings& settings,
            const Segment& segment, Verdicts& verdicts) {
  if (!find_column(stored.schema, "position") ||
      (trust == Trust::own && !has_same_method(stored.attributes, settings)))
    return;
  const bool takes_limited =
      trust == Trust::everything || (trust == Trust::own && !has_raised_limit(stored.attributes, settings));

  const auto generators = [&](std::uint32_t row) { return std::span(segment.positions[row].generators()); };
  const auto is_less = [](std::span<const Number> a, std::span<const Number> b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  };
  Rows open(verdicts.size());
  std::iota(open.begin(), open.end(), 0);
  std::erase_if(open, [&](std::uint32_t row) { return verdicts[row].has_value(); });
  if (open.empty()) return;
  std::sort(open.begin(), open.end(),
            [&](std::uint32_t a, std::uint32_t b) { return is_less(generators(a), generators(b)); });

  const RowReader reader(stored.schema);
  const std::size_t position_column = find_column(stored.schema, "position").value();
  file.for_each_batch(stored, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const Number> found = batch.columns[position_column].list(row);
      auto match = std::partition_point(open.begin(), open.end(),
                                        [&](std::uint32_t some) { return is_less(generators(some), found); });
      const auto matches = [&] { return match != open.end() && !is_less(found, generators(*match)); };
      if (!matches() || verdicts[*match]) continue;
      Verdict verdict = reader.verdict(batch, row);
      const bool is_usable =
          trust == Trust::finished_rows
              ? holds_what_is_asked(verdict, segment.positions[*match], stored.attributes, settings.search)
              : verdict.limit == Limit::none || (takes_limited && verdict.limit != Limit::pending);
      for (; is_usable && matches(); ++match) verdicts[*match] = verdict;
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
