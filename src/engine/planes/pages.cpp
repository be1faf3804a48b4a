#include "engine/planes/pages.hpp"

#include "base/machine/parallel.hpp"

namespace sylver::plane {

void FreshPages::add(std::span<Word> words) {
  constexpr std::size_t kHugePageWords = (2 << 20) / sizeof(Word);
  for (std::size_t first = 0; first < words.size(); first += kHugePageWords)
    huge_pages_.push_back(words.subspan(first, std::min(kHugePageWords, words.size() - first)));
}

void FreshPages::touch() const {
  constexpr std::size_t kPageWords = 4096 / sizeof(Word);
  parallel_for(huge_pages_.size(), [&](std::size_t index) {
    for (std::size_t word = 0; word < huge_pages_[index].size(); word += kPageWords)
      huge_pages_[index][word] = 0;
  });
}

void Pages::shrink_to(std::size_t count) {
  if (count >= size()) return;
  PageArena::give_back(std::as_writable_bytes(words_.subspan(count)));
  mapping_->reservation.release((size() - count) * sizeof(Word));
  words_ = words_.first(count);
}

void Pages::hold_at_least(std::size_t count, MemoryAccount& memory, FreshPages& fresh) {
  if (mapping_ && count <= size()) return;
  *this = {};
  auto mapping = std::make_unique<Mapping>(memory);
  mapping->reservation.add(count * sizeof(Word));
  words_ = {static_cast<Word*>(mapping->arena.allocate(count * sizeof(Word) + 1)), count};
  mapping_ = std::move(mapping);
  fresh.add(words_);
}

}  // namespace sylver::plane
