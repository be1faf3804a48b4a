#include "job/recollection.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "facts/verdicts.hpp"
#include "job/store/stamps.hpp"

namespace sylver {

std::span<const std::uint32_t> Recollection::rows_of(std::span<const Number> generators) {
  const auto generators_of = [&](std::uint32_t row) { return std::span(positions_[row].generators()); };
  if (sorted_.empty()) {
    sorted_.resize(positions_.size());
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::ranges::sort(sorted_, std::ranges::lexicographical_compare, generators_of);
  }
  const auto first =
      std::ranges::lower_bound(sorted_, generators, std::ranges::lexicographical_compare, generators_of);
  return {first, std::ranges::upper_bound(first, sorted_.end(), generators,
                                          std::ranges::lexicographical_compare, generators_of)};
}

void Recollection::take(const std::filesystem::path& file, const TableInfo& table, const Batch& batch,
                        Origin origin) {
  const Attributes& stamp = table.attributes;
  const bool is_checked =
      origin == Origin::own && (!has_same_method(stamp, settings_) || stamp.integer("unconfirmed") > 0);
  const bool limits_stand = origin == Origin::gathered ||
                            (origin == Origin::own && !is_checked && !has_raised_limit(stamp, settings_));
  std::vector<Fact>& facts = is_checked ? to_confirm_ : proved_;
  const RowReader reader(table.schema);
  const Column& stored_positions = batch.columns[find_column(table.schema, "position").value()];
  for (std::size_t row = 0; row < batch.rows; ++row) {
    const std::span<const std::uint32_t> matches = rows_of(stored_positions.list(row));
    if (matches.empty()) continue;
    const Position& position = positions_[matches.front()];
    if (may_have_overflowed(stamp, position.multiplicity())) continue;
    const Verdict verdict = reader.verdict(batch, row);
    const Fact fact = fact_in(verdict, moves_asked(stamp, position));
    facts.resize(positions_.size());
    limits_.resize(positions_.size());
    Fact& known = facts[matches.front()];
    if (const std::optional<std::string> point = known.contradiction_with(fact)) {
      throw Contradiction(fmt::format(
          "this job's earlier work and {} contradict each other on {}: {}. Check both with sylver verify",
          file.string(), position.to_string(), *point));
    }
    Limit& limit = limits_[matches.front()];
    const bool is_new_limit = limits_stand && limit == Limit::none && verdict.limit != Limit::none &&
                              verdict.limit != Limit::pending;
    if (is_new_limit) limit = verdict.limit;
    // A family may repeat a position thousands of times.
    if (!known.absorb(fact) && !is_new_limit) continue;
    for (const std::uint32_t match : matches.subspan(1))
      std::tie(facts[match], limits_[match]) = std::tie(known, limit);
  }
}

void Recollection::take_from(const TableFileReader& file, const TableInfo& table, Origin origin) {
  if (RowReader::can_read(table.schema))
    file.for_each_batch(table, [&](const Batch& batch) { take(file.path(), table, batch, origin); });
}

void Recollection::take_from(const StoredRows& rows, std::string_view table, Origin origin) {
  const auto is_open = [&](std::uint32_t row) {
    return !answers(proved(row), positions_[row], settings_.search);
  };
  rows.for_each_block_with(
      positions_, is_open, table, settings_.search.theorems, stop_,
      [&](const TableInfo& stored, const Batch& batch) { take(rows.file().path, stored, batch, origin); });
}

void EarlierWork::recall_into(Recollection& recollection, const TableDefinition& table, std::size_t segment,
                              Origin origin, const std::function<void(const Attributes&)>& hear) const {
  const std::string part = fmt::format("{}.{}", table.name, segment);
  for (const StoredFile& shard : shards) {
    if (!shard.has(part)) continue;
    const TableFileReader file = shard.open();
    recollection.take_from(file, file.table(part), origin);
    if (hear) hear(file.table(part).attributes);
  }
  if (output) recollection.take_from(*output, table.name, origin);
  if (reused) recollection.take_from(*reused, "", Origin::reused);
}

}  // namespace sylver
