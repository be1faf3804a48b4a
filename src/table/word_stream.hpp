// A stream of words, as the table "words" of a file. It has checksums but no compression, which would be too
// slow for a state of gigabytes that must be on the disk within seconds.
#pragma once

#include "table/table_file.hpp"

namespace sylver {

class WordWriter {
 public:
  explicit WordWriter(TableFileWriter& file);
  void put(std::span<const std::uint64_t> words);
  /// Returns the number of words.
  std::int64_t finish();

 private:
  TableFileWriter& file_;
  Batch waiting_;
  std::int64_t count_ = 0;
};

class WordReader {
 public:
  explicit WordReader(const TableFileReader& file)
      : file_(file), table_(file.table("words")), batch_(table_.schema) {}
  bool at_end() const { return next_ == table_.rows; }
  /// Throws FileError if the stream is too short.
  void get(std::span<std::uint64_t> words);

 private:
  const TableFileReader& file_;
  const TableInfo& table_;
  Batch batch_;
  std::int64_t batch_start_ = 0;
  std::int64_t next_ = 0;
};

}  // namespace sylver
