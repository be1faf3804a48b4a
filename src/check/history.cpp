#include "history.hpp"

namespace check {

History::History(const Vector<Number>& sizes, Number most_bytes, const std::filesystem::path& folder) {
  Number place = 0;
  Number in_memory = 0;
  pieces_.reserve(sizes.size());
  for (const Number size : sizes) {
    pieces_.push_back({place, size, std::nullopt});
    place += size;
    if (size_product(place, sizeof(Word)) <= most_bytes) in_memory = place;
  }
  memory_.resize(in_memory);
  if (in_memory < place) file_ = std::make_unique<File>(File::nameless_in(folder));
}

void History::read(Number piece, Word* words) const {
  const auto& [place, size, written] = pieces_[piece];
  const std::span<Word> target(words, size);
  if (place + size <= std::ssize(memory_)) {
    std::copy_n(memory_.data() + place, size, words);
  } else if (!written) {
    std::ranges::fill(target, 0);
  } else if (!file_->read(place - std::ssize(memory_), target) || checksum(target) != *written) {
    throw NotChecked("the scratch disk gave back other data than was written to it");
  }
}

void History::write(Number piece, const Word* words) {
  auto& [place, size, written] = pieces_[piece];
  const BitsView source(words, size);
  if (place + size <= std::ssize(memory_)) {
    std::copy_n(words, size, memory_.data() + place);
  } else {
    written = checksum(source);
    file_->write(place - std::ssize(memory_), source);
  }
}

}  // namespace check
