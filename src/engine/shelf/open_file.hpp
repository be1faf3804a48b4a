#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace sylver {

/// A file of words, which threads may read and write side by side. Offsets count words.
class OpenFile {
 public:
  enum class Mode : std::uint8_t { read, create };

  /// If it cannot be opened, nothing can be read or written.
  OpenFile(const std::filesystem::path& path, Mode mode);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  std::error_code write(std::uint64_t offset, std::span<const std::uint64_t> words) const;
  std::error_code flush() const;
  bool read(std::uint64_t offset, std::span<std::uint64_t> words) const;
  void will_read(std::uint64_t offset, std::uint64_t count) const;

 private:
  int descriptor_;
  /// Each write then fails with it.
  std::error_code error_of_opening_;
};

}  // namespace sylver
