#include "print/words/open_moves.hpp"

#include <fmt/format.h>

#include "base/arithmetic/primes.hpp"
#include "base/text/quantities.hpp"
#include "engine/cost/rates.hpp"

namespace sylver {

std::string why_p_is_not_provable(const Position& position) {
  if (position.generators().empty()) return "empty";
  const char* kind = !is_prime(position.gcd())                   ? "of composite"
                     : position.reduced().is_quiet_end() == true ? "of"
                                                                 : "long with";
  return fmt::format("{} gcd {}", kind, position.gcd());
}

std::string whether_it_could_win(const OpenMove& open) {
  if (!open.can_win) return "no, " + why_p_is_not_provable(open.position);
  return open.is_short ? "yes, short" : "yes";
}

std::string next_step_on(const Position& position, std::optional<Number> next_move) {
  if (next_move) return fmt::format("try the answer {}", *next_move);
  return position.gcd() == 2 ? "sieve it" : "solve it";
}

std::string core_time_of(const Cost& cost) {
  return cost.core_seconds > kHopelessSeconds
             ? "too large"
             : format_duration(std::chrono::duration<double>(cost.core_seconds));
}

std::string memory_of(const Cost& cost) {
  constexpr double kLeastBytes = 0x1p20;
  return cost.core_seconds > kHopelessSeconds ? "" : format_bytes(std::max(cost.memory_bytes, kLeastBytes));
}

}  // namespace sylver
