// A pack file is a series of records, each compressed and checksummed by Zstandard. It is only ever appended
// to, so a kill leaves at worst a torn end. docs/results.md gives the layout.
#pragma once

#include <filesystem>

#include "budget/shelf.hpp"

namespace sylver {

struct PackedRecord {
  std::vector<std::uint64_t> key;
  std::uint64_t progress = 0;
  Shelf::Record record{};
  /// Where it lies in its file.
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};

/// A record as it is written.
std::string encode_record(const Shelf::NewRecord& record);
/// With its body. Absent if the bytes are damaged.
std::optional<PackedRecord> decode_record(std::string_view bytes);

class PackFile {
 public:
  enum class Mode : std::uint8_t { read, create };
  enum class End : std::uint8_t { sound, damaged, foreign };
  /// The first record starts here.
  static constexpr std::uint64_t kHeaderBytes = 16;

  /// If it cannot be opened, nothing can be read or written.
  PackFile(const std::filesystem::path& path, Mode mode);
  PackFile(const PackFile&) = delete;
  PackFile& operator=(const PackFile&) = delete;
  ~PackFile();

  /// Threads may write side by side. On a failure, errno has the cause.
  bool write(std::uint64_t offset, std::string_view bytes) const;
  std::optional<std::string> read(std::uint64_t offset, std::uint64_t count) const;
  bool read(std::uint64_t offset, std::span<char> bytes) const;
  /// Visits the records from `offset` on, without their bodies, and moves it past them. An end that is still
  /// being written, or that a kill has torn, is sound.
  End scan(std::uint64_t& offset, const std::function<void(PackedRecord)>& visit) const;

 private:
  int descriptor_;
  /// Each write then fails with it.
  int error_of_opening_ = 0;
};

}  // namespace sylver
