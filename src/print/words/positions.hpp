// What `sylver info` prints: the invariants of a position, its legal moves and its mates.
#pragma once

#include <iosfwd>

#include "facts/fact.hpp"
#include "search/mates.hpp"

namespace sylver {

struct PositionInfo {
  Position position;
  Mates mates;
  /// Only where a store was named.
  std::optional<Fact> known{};
};

void write_info(const PositionInfo& info, std::ostream& out);
std::string json_of(const PositionInfo& info);

}  // namespace sylver
