#include "job/store/row_index.hpp"

#include <algorithm>
#include <numeric>

#include "base/machine/hash.hpp"
#include "engine/theorems.hpp"

namespace sylver {
namespace {

// Eight bytes each.
constexpr std::size_t kMostIndexedRows = 1 << 23;

std::uint32_t short_hash(std::span<const Number> generators) {
  std::uint64_t hash = 0;
  for (const Number generator : generators) hash = mix(hash, generator);
  return static_cast<std::uint32_t>(hash >> 32);
}

}  // namespace

RowIndex::RowIndex(const TableFileReader& file, const std::stop_token& stop) {
  for (const TableInfo& table : file.tables()) {
    if (!RowReader::can_read(table.schema)) continue;
    const auto column = [&](const char* name) { return find_column(table.schema, name).value(); };
    const std::size_t position = column("position");
    const std::size_t reason = column("reason");
    const std::size_t moves = column("winning_moves");
    const std::size_t limit = column("limit");
    const bool has_more = find_column(table.schema, "nim_value").has_value();
    std::int64_t start = 0;
    file.for_each_batch(table, [&](const Batch& batch) {
      if (stop.stop_requested()) throw Stopped();
      const auto number = static_cast<std::uint32_t>(blocks_.size());
      Block& block = blocks_.emplace_back(
          Block{table.name, start, static_cast<std::int64_t>(batch.rows), index_.size() < kMostIndexedRows});
      start += block.rows;
      for (std::size_t row = 0; row < batch.rows && block.is_indexed; ++row) {
        const bool is_by_theorem = !has_more && batch.columns[limit].values[row] == kMissing &&
                                   batch.columns[moves].list(row).empty() &&
                                   is_theorem(static_cast<Reason>(batch.columns[reason].values[row]));
        block.has_theorem_rows |= is_by_theorem;
        if (!is_by_theorem) index_.emplace_back(short_hash(batch.columns[position].list(row)), number);
      }
    });
  }
  std::ranges::sort(index_);
  index_.erase(std::unique(index_.begin(), index_.end()), index_.end());
}

void RowIndex::for_each_block_with(std::span<const Position> positions,
                                   const std::function<bool(std::uint32_t)>& is_wanted,
                                   bool wants_theorem_rows,
                                   const std::function<void(const Block&)>& visit) const {
  std::vector<std::vector<std::uint32_t>> rows_in(blocks_.size());
  for (std::uint32_t row = 0; row < positions.size(); ++row) {
    const std::uint32_t hash = short_hash(positions[row].generators());
    for (auto entry = std::ranges::lower_bound(index_, std::pair(hash, 0U));
         entry != index_.end() && entry->first == hash; ++entry) {
      rows_in[entry->second].push_back(row);
    }
  }
  // Many tables may have the same rows. The block with the most of them often makes the others needless.
  std::vector<std::size_t> order(rows_in.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t number) { return rows_in[number].size(); });
  for (const std::size_t number : order) {
    const Block& block = blocks_[number];
    if (!block.is_indexed || (wants_theorem_rows && block.has_theorem_rows) ||
        std::ranges::any_of(rows_in[number], is_wanted))
      visit(block);
  }
}

}  // namespace sylver
