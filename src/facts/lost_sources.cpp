#include "facts/lost_sources.hpp"

#include <algorithm>
#include <array>

namespace sylver {
namespace {

// What an engine or the checker has found by itself used no fact.
bool stands_alone(const Position& position, const SourcedFact& known) {
  return known.is_checked || (position.is_finite() && known.fact.is_complete());
}

bool restore_once(std::vector<FactRecord>& records, const Sources& sources) {
  const auto fallen_among = [&](SourceSet some) {
    std::erase_if(some, [&](std::uint32_t index) { return !is_discredited(sources, index); });
    return some;
  };
  std::map<Generators, SourceSet> fallen;
  std::set<Generators> still_decided;
  for (const auto& [position, known] : records) {
    if (const SourceSet some = fallen_among(known.sources); !some.empty()) {
      add_sources(fallen[position], some);
    } else if (known.fact.outcome != Outcome::unknown && !sources.has_unconfirmed(known.sources)) {
      still_decided.insert(position);
    }
  }
  PIndex lost;
  for (const auto& entry : fallen) {
    if (!still_decided.contains(entry.first)) lost.add(entry.first);
  }

  bool has_changed = false;
  for (auto& [generators, known] : records) {
    const auto is_old = [&](std::uint32_t index) { return may_have_lost_sources(sources[index]); };
    if (std::ranges::none_of(known.sources, is_old) || !fallen_among(known.sources).empty()) continue;
    const Position position(generators);
    if (stands_alone(position, known)) continue;
    SourceSet used = fallen.contains(generators) ? fallen.at(generators) : SourceSet();
    for (const Number move : lost.moves_from(position)) {
      if (known.fact.decides(move)) add_sources(used, fallen.at(position.play(move).generators()));
    }
    has_changed |= !used.empty();
    add_sources(known.sources, used);
  }
  return has_changed;
}

}  // namespace

bool may_have_lost_sources(const Source& source) {
  return std::ranges::any_of(std::array{"1.0.", "1.1.", "1.2."},
                             [&](const char* old) { return source.release.starts_with(old); });
}

bool is_discredited(const Sources& sources, std::uint32_t index) {
  return sources.withdrawn().contains(sources[index].id) ||
         (sources[index].is_unconfirmed && may_have_lost_sources(sources[index]));
}

bool restore_lost_sources(std::vector<FactRecord>& records, const Sources& sources) {
  bool has_changed = false;
  while (restore_once(records, sources)) has_changed = true;
  return has_changed;
}

}  // namespace sylver
