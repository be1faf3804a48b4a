// Finds positions among the rows of a file. A long table is asked a segment at a time, so reading the whole
// file for each would take quadratic time.
#pragma once

#include "job/store/workspace.hpp"

namespace sylver {

class RowIndex {
 public:
  /// Consecutive rows of one table.
  struct Block {
    std::string table;
    std::int64_t start;
    std::int64_t rows;
    /// Off for the blocks beyond what the index holds, which are always read.
    bool is_indexed = true;
    /// Rows that say no more than a theorem does are not in the index.
    bool has_theorem_rows = false;
  };

  /// Reads the file once. Throws Stopped.
  RowIndex(const TableFileReader& file, const std::stop_token& stop);

  /// Visits every block that has one of `positions` for which `is_wanted` holds at the time, and few others.
  void for_each_block_with(std::span<const Position> positions,
                           const std::function<bool(std::uint32_t)>& is_wanted, bool wants_theorem_rows,
                           const std::function<void(const Block&)>& visit) const;

 private:
  std::vector<Block> blocks_;
  /// For each row, the hash of its position and the number of its block. Sorted.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> index_;
};

}  // namespace sylver
