#include "facts/names.hpp"

namespace sylver {

const std::vector<std::string>& outcome_names() {
  static const std::vector<std::string> kNames{"unknown", "P", "N"};
  return kNames;
}

const std::vector<std::string>& reason_names() {
  static const std::vector<std::string> kNames{"none",      "game_over", "reference", "sweep",
                                               "hutchings", "sieve",     "prime",     "short",
                                               "period",    "pairing",   "search"};
  return kNames;
}

const std::vector<std::string>& limit_names() {
  static const std::vector<std::string> kNames{"none", "moves",           "time",   "memory",
                                               "size", "no_known_method", "pending"};
  return kNames;
}

std::string_view to_string(Outcome outcome) { return outcome_names().at(static_cast<std::size_t>(outcome)); }
std::string_view to_string(Reason reason) { return reason_names().at(static_cast<std::size_t>(reason)); }
std::string_view to_string(Limit limit) { return limit_names().at(static_cast<std::size_t>(limit)); }

}  // namespace sylver
