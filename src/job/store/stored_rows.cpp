#include "job/store/stored_rows.hpp"

#include <algorithm>
#include <numeric>

#include "engine/theorems.hpp"
#include "machine/hash.hpp"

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

const TableFileReader& StoredRows::reader() const {
  if (!contents_) contents_ = std::make_shared<Contents>(Contents{file_.open()});
  return contents_->reader;
}

void StoredRows::make_index(const std::stop_token& stop) const {
  Contents& contents = *contents_;
  contents.blocks.clear();
  contents.index.clear();
  for (const TableInfo& table : contents.reader.tables()) {
    if (!RowReader::can_read(table.schema)) continue;
    const auto column = [&](const char* name) { return find_column(table.schema, name).value(); };
    const std::size_t position = column("position");
    const std::size_t reason = column("reason");
    const std::size_t moves = column("winning_moves");
    const bool has_more = find_column(table.schema, "nim_value").has_value();
    const std::size_t limit = column("limit");
    std::int64_t start = 0;
    contents.reader.for_each_batch(table, [&](const Batch& batch) {
      if (stop.stop_requested()) throw Stopped();
      const auto number = static_cast<std::uint32_t>(contents.blocks.size());
      Block& block =
          contents.blocks.emplace_back(Block{&table, start, static_cast<std::int64_t>(batch.rows)});
      start += block.rows;
      block.is_indexed = contents.index.size() < kMostIndexedRows;
      for (std::size_t row = 0; row < batch.rows && block.is_indexed; ++row) {
        const bool is_by_theorem = !has_more && batch.columns[limit].values[row] == kMissing &&
                                   batch.columns[moves].list(row).empty() &&
                                   is_theorem(static_cast<Reason>(batch.columns[reason].values[row]));
        block.has_theorem_rows |= is_by_theorem;
        if (!is_by_theorem)
          contents.index.emplace_back(short_hash(batch.columns[position].list(row)), number);
      }
    });
  }
  std::ranges::sort(contents.index);
  contents.index.erase(std::unique(contents.index.begin(), contents.index.end()), contents.index.end());
  contents.has_index = true;
}

void StoredRows::for_each_block_with(std::span<const Position> positions,
                                     const std::function<bool(std::uint32_t)>& is_open,
                                     std::string_view table, bool theorems, const std::stop_token& stop,
                                     const Visitor& visit) const {
  if (!table.empty() && !file_.has(table)) return;
  const TableFileReader& file = reader();
  if (!contents_->has_index) make_index(stop);
  const auto& index = contents_->index;
  std::vector<std::vector<std::uint32_t>> rows_in(contents_->blocks.size());
  for (std::uint32_t row = 0; row < positions.size(); ++row) {
    const std::uint32_t hash = short_hash(positions[row].generators());
    for (auto entry = std::ranges::lower_bound(index, std::pair(hash, 0U));
         entry != index.end() && entry->first == hash; ++entry) {
      rows_in[entry->second].push_back(row);
    }
  }
  // Many tables may have the same rows. The block with the most of them often makes the others needless.
  std::vector<std::size_t> order(rows_in.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t number) { return rows_in[number].size(); });
  for (const std::size_t number : order) {
    const Block& block = contents_->blocks[number];
    if (!table.empty() && block.table->name != table) continue;
    if (std::ranges::none_of(rows_in[number], is_open) && block.is_indexed &&
        (theorems || !block.has_theorem_rows))
      continue;
    if (stop.stop_requested()) throw Stopped();
    visit(*block.table, file.read(*block.table, block.start, block.rows));
  }
}

}  // namespace sylver
