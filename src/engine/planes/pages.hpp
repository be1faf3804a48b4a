#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "base/budget/budget.hpp"
#include "base/machine/page_arena.hpp"
#include "semigroup/gaps.hpp"

namespace sylver::plane {

/// The system clears a page when it is first touched. In a row, all other threads would wait for that. So new
/// pages are collected here, and touched side by side.
class FreshPages {
 public:
  void add(std::span<Word> words);
  void touch() const;

 private:
  std::vector<std::span<Word>> huge_pages_;
};

/// Words in whole pages, which go back to the system as soon as they are given up.
class Pages {
 public:
  std::span<Word> words() const { return words_; }
  std::size_t size() const { return words_.size(); }
  explicit operator bool() const { return mapping_ != nullptr; }

  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    mapping_ = std::move(other.mapping_);
    words_ = std::exchange(other.words_, {});
    return *this;
  }

  /// Keeps the first words only. New pages take time to clear, so this is better than a new start.
  void shrink_to(std::size_t count);
  /// If it has to grow, the words are lost. Throws LimitReached.
  void hold_at_least(std::size_t count, MemoryAccount& memory, FreshPages& fresh);

 private:
  struct Mapping {
    explicit Mapping(MemoryAccount& memory) : reservation(memory) {}
    Reservation reservation;
    PageArena arena;
  };
  std::unique_ptr<Mapping> mapping_;
  std::span<Word> words_;
};

}  // namespace sylver::plane
