#include "engine/theorems.hpp"

namespace sylver {

bool is_n_by_hutchings(const Position& position) {
  return position.is_ender().value_or(false) && position.genus() > 1;
}

Verdict verdict_without_search(const Position& position, bool theorems) {
  if (position.is_over()) return {.outcome = Outcome::N, .moves_complete = true, .reason = Reason::game_over};
  if (theorems && is_n_by_hutchings(position)) return {.outcome = Outcome::N, .reason = Reason::hutchings};
  return {};
}

}  // namespace sylver
