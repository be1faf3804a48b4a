#pragma once

#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

namespace sylver {

/// Memory for tables that are probed at random and die together. Once it is large it comes in huge pages,
/// which spare most misses of the address cache, and it goes back to the system at once. Thread-safe.
class PageArena final : public std::pmr::memory_resource {
 public:
  PageArena() = default;
  PageArena(const PageArena&) = delete;
  PageArena& operator=(const PageArena&) = delete;
  ~PageArena() override;

  /// Returns the whole pages within a part of a block to the system.
  static void give_back(std::span<std::byte> unused);

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::mutex mutex_;
  std::vector<std::span<std::byte>> mappings_;
  std::span<std::byte> unused_;
};

}  // namespace sylver
