// A seal is a hash of all cells of a table, stored as an attribute. It shows whether the rows are still those
// that sylver wrote. The checksums of HDF5 cannot, since a program that edits the file renews them.
#pragma once

#include <stop_token>

#include "table/table_file.hpp"

namespace sylver {

class Seal {
 public:
  Seal() = default;
  /// Goes on with a table that has these attributes, and `rows` rows.
  Seal(const Attributes& stored, std::int64_t rows) : sum_(stored.integer("seal")), rows_(rows) {}

  /// It does not matter how the rows are cut into batches.
  void add(const Schema& schema, const Batch& batch);
  Attributes to_attributes() const { return {{"seal", static_cast<std::int64_t>(sum_)}}; }

 private:
  std::uint64_t sum_ = 0;
  std::int64_t rows_ = 0;
};

/// Whether a table that has a seal was changed. Reads it through, and throws as TableFileReader does, and
/// Stopped.
bool has_broken_seal(const TableFileReader& file, const TableInfo& table, const std::stop_token& stop = {});

}  // namespace sylver
