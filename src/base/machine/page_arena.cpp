#include "base/machine/page_arena.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include <sys/mman.h>
#include <unistd.h>

namespace sylver {

PageArena::~PageArena() {
  for (const std::span<std::byte> mapping : mappings_) munmap(mapping.data(), mapping.size());
}

void PageArena::give_back(std::span<std::byte> unused) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* first = unused.data();
  std::size_t bytes = unused.size();
  if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, MADV_DONTNEED);
}

// Blocks start on cache lines, which serves every alignment in use. Pages cost nothing until touched.
void* PageArena::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  constexpr std::size_t kCacheLine = 64;
  constexpr std::size_t kFirstMapping = std::size_t{256} << 10;
  constexpr std::size_t kLaterMappings = std::size_t{64} << 20;
  bytes = (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  const std::lock_guard lock(mutex_);
  if (bytes > unused_.size()) {
    const std::size_t size = std::max(bytes, mappings_.empty() ? kFirstMapping : kLaterMappings);
    mappings_.reserve(mappings_.size() + 1);
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    madvise(pages, size, MADV_HUGEPAGE);
#endif
    unused_ = mappings_.emplace_back(static_cast<std::byte*>(pages), size);
  }
  void* block = unused_.data();
  unused_ = unused_.subspan(bytes);
  return block;
}

}  // namespace sylver
