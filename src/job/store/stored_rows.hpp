// Finds positions among the rows of a stored file. A long table is asked a segment at a time, so reading the
// whole file for each would take quadratic time.
#pragma once

#include "job/store/workspace.hpp"

namespace sylver {

class StoredRows {
 public:
  using Visitor = std::function<void(const TableInfo& table, const Batch& rows)>;

  /// The file is first opened, and read once, when it is first asked.
  explicit StoredRows(StoredFile file) : file_(std::move(file)) {}
  const StoredFile& file() const { return file_; }
  const TableFileReader& reader() const;

  /// Visits every block of rows that has one of `positions` for which `is_open` holds at the time, and few
  /// others: in the table of that name, or if it is empty in all. With `theorems`, rows that say no more than
  /// a theorem does may be passed over. Throws Stopped.
  void for_each_block_with(std::span<const Position> positions,
                           const std::function<bool(std::uint32_t)>& is_open, std::string_view table,
                           bool theorems, const std::stop_token& stop, const Visitor& visit) const;

 private:
  struct Block {
    const TableInfo* table;
    std::int64_t start;
    std::int64_t rows;
    bool has_theorem_rows = false;
    /// Off for the blocks beyond what the index holds, which are always read.
    bool is_indexed = true;
  };
  struct Contents {
    TableFileReader reader;
    std::vector<Block> blocks{};
    /// For each row, the hash of its position and the number of its block. Sorted.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> index{};
    bool has_index = false;
  };

  void make_index(const std::stop_token& stop) const;

  StoredFile file_;
  mutable std::shared_ptr<Contents> contents_;
};

}  // namespace sylver
