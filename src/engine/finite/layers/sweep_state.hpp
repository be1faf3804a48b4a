// A saved sweep is a series of lists of positions, each headed by what it is, its genus and its length.
#pragma once

#include "budget/saved_state.hpp"
#include "engine/finite/layers/position_encoding.hpp"

namespace sylver {

/// The codes are stored, and never change.
enum class SavedList : std::uint8_t {
  /// Some P-positions of the genus.
  p_positions = 1,
  /// Empty; says that the genus has no further P-positions.
  end_of_genus = 2,
  /// Positions that no ancestor's winner decides, and whose subtrees are still to be walked.
  frontier = 3,
};

/// `key_of` gives the position in each of `items`.
template <class Kernel, class Items, class KeyOf>
void write_list(StateOutput& out, const Kernel& kernel, SavedList list, int genus, const Items& items,
                KeyOf&& key_of) {
  constexpr std::size_t kWordsAtOnce = 1 << 12;
  const PositionEncoding encoding = kernel.encoding();
  out.put_numbers({static_cast<int>(list), genus, std::ssize(items), encoding.modulus,
                   static_cast<std::int64_t>(encoding.words)});
  std::vector<Word> words;
  for (const auto& item : items) {
    kernel.append_words(key_of(item), words);
    if (words.size() < kWordsAtOnce) continue;
    out.put(words);
    words.clear();
  }
  out.put(words);
}

/// Calls `visit` with each position of each list, and `end_genus` at the end of each genus.
template <class Kernel, class Visit, class EndGenus>
void read_lists(StateInput& in, const Kernel& kernel, Gaps scratch, Visit&& visit, EndGenus&& end_genus) {
  while (!in.at_end()) {
    const auto list = static_cast<SavedList>(in.get_number());
    const auto genus = static_cast<int>(in.get_number());
    std::int64_t left = in.get_number();
    const PositionEncoding encoding{static_cast<int>(in.get_number()),
                                    static_cast<std::size_t>(in.get_number())};
    for (std::vector<Word> words(encoding.words); left > 0; --left) {
      in.get(words);
      encoding.decode(words, scratch);
      visit(list, genus, kernel.key_of(scratch));
    }
    if (list == SavedList::end_of_genus) end_genus();
  }
}

}  // namespace sylver
