// The theorems and lemmas that a check can rely on, by their names in docs/internals/proof-format.md.
#pragma once

#include <set>
#include <string>

namespace check {

using Theorems = std::set<std::string>;

inline constexpr const char* sylvester_theorem = "Sylvester's theorem";
inline constexpr const char* hutchings_theorem = "Hutchings' theorem";
inline constexpr const char* quiet_end_theorem = "the Quiet End Theorem";
inline constexpr const char* blok_pairing = "Blok's pairing";
inline constexpr const char* cell_lemma = "the lemma of cells";
inline constexpr const char* dying_lemma = "the lemma of dying parts";
inline constexpr const char* family_lemma = "the lemma of families";
inline constexpr const char* period_lemma = "the lemma of periods";

}  // namespace check
