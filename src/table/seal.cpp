#include "table/seal.hpp"

#include "base/machine/hash.hpp"

namespace sylver {

// The sum of a hash of each cell with its row and column.
void Seal::add(const Schema& schema, const Batch& batch) {
  for (std::size_t index = 0; index < schema.size(); ++index) {
    const Column& column = batch.columns[index];
    const bool is_list = schema[index].type == ColumnType::list;
    for (std::size_t row = 0; row < batch.rows; ++row) {
      std::uint64_t hash = (rows_ + row) * schema.size() + index;
      for (const std::int64_t value : is_list ? column.list(row) : std::span(&column.values[row], 1))
        hash = mix(hash, value);
      sum_ += hash;
    }
  }
  rows_ += static_cast<std::int64_t>(batch.rows);
}

bool has_broken_seal(const TableFileReader& file, const TableInfo& table, const std::stop_token& stop) {
  Seal seal;
  file.for_each_batch(table, [&](const Batch& batch) {
    if (stop.stop_requested()) throw Stopped();
    seal.add(table.schema, batch);
  });
  // Tables have had seals for as long as they have named their sources.
  return (table.attributes.contains("seal") || table.attributes.contains("sources")) &&
         seal.to_attributes().integer("seal") != table.attributes.integer("seal");
}

}  // namespace sylver
