#include "facts/record_set.hpp"

#include <algorithm>

namespace sylver {
namespace {

bool makes_needless(const SourcedFact& one, const SourcedFact& other) {
  return std::ranges::includes(other.sources, one.sources) && (one.is_checked || !other.is_checked) &&
         !one.fact.contradiction_with(other.fact) && one.fact.says_all_of(other.fact);
}

}  // namespace

bool RecordSet::add(FactRecord record) {
  std::vector<SourcedFact>& kept = by_position_[std::move(record.position)];
  if (std::ranges::any_of(kept, [&](const SourcedFact& old) { return makes_needless(old, record.known); }))
    return false;
  std::erase_if(kept, [&](const SourcedFact& old) { return makes_needless(record.known, old); });
  kept.push_back(std::move(record.known));
  return true;
}

std::vector<FactRecord> RecordSet::take_all() {
  std::vector<FactRecord> records;
  while (!by_position_.empty()) {
    auto node = by_position_.extract(by_position_.begin());
    for (SourcedFact& known : node.mapped()) records.push_back({node.key(), std::move(known)});
  }
  return records;
}

}  // namespace sylver
