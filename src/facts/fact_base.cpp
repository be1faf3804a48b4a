#include "facts/fact_base.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/version.hpp"

namespace sylver {

void SourcedFact::rely_on(const SourceSet& others) {
  if (std::ranges::includes(sources, others)) return;
  SourceSet all;
  std::ranges::set_union(sources, others, std::back_inserter(all));
  sources = std::move(all);
}

FactBase::FactBase(std::string run) {
  std::random_device random;
  index_of(
      {fmt::format("{:08x}{:04x}", random(), random() & 0xffff), std::move(run), std::string(version())});
}

std::uint32_t FactBase::index_of(const Source& source) {
  const auto [entry, is_new] = source_indices_.emplace(source.id, sources_.size());
  if (is_new) sources_.push_back(source);
  return entry->second;
}

std::string FactBase::describe(const SourceSet& sources) const {
  std::vector<std::string> names;
  for (const std::uint32_t index : sources) {
    const Source& source = sources_[index];
    names.push_back(index == kThisRun
                        ? "this run"
                        : fmt::format("{} (source {}{})", source.name, source.id,
                                      source.release.empty() ? "" : ", release " + source.release));
  }
  return names.empty() ? "a theorem, or a stored row of this job"
                       : fmt::format("{}", fmt::join(names, " with "));
}

const SourcedFact* FactBase::find(const Position& position) const {
  const auto found = facts_.find(position.generators());
  return found == facts_.end() ? nullptr : &found->second.known;
}

void FactBase::for_each(const std::function<void(const Generators&, const SourcedFact&)>& visit) const {
  std::vector<const Generators*> positions;
  for (const auto& entry : facts_) positions.push_back(&entry.first);
  std::ranges::sort(positions, [](const Generators* a, const Generators* b) { return *a < *b; });
  for (const Generators* position : positions) visit(*position, at(*position));
}

bool FactBase::combine(const Generators& position, SourcedFact& known, const SourcedFact& other) const {
  if (const std::optional<std::string> point = known.fact.contradiction_with(other.fact)) {
    throw Contradiction(
        fmt::format("two sources contradict each other on {{{}}}: {}.\n  The first: {}\n  The second: {}\n"
                    "Check both with sylver verify. In a store, sylver facts DIR --withdraw SOURCE takes the "
                    "wrong one out",
                    fmt::join(position, ","), *point, describe(known.sources), describe(other.sources)));
  }
  // A fact that says all that is known, and more, stands on its own sources.
  const bool is_superseded = !Fact(other.fact).absorb(known.fact);
  const bool is_newly_checked = other.is_checked && !known.is_checked;
  known.is_checked |= other.is_checked;
  if (!known.fact.absorb(other.fact) && !is_newly_checked) return false;
  if (is_superseded && !other.sources.empty()) known.sources.clear();
  known.rely_on(other.sources);
  return true;
}

void FactBase::add(const Generators& position, const SourcedFact& fact, bool is_stored) {
  if (fact.fact == Fact()) return;
  const auto [place, is_new] = facts_.try_emplace(position, Entry{fact});
  Entry& entry = place->second;
  const bool was_p = !is_new && entry.known.fact.outcome == Outcome::P;
  if (!is_new && !combine(position, entry.known, fact)) return;
  ++revision_;
  if (!was_p && entry.known.fact.outcome == Outcome::P) p_positions_.add(position);
  if (!is_stored && !std::exchange(entry.is_unstored, true)) unstored_.push_back(position);
}

void FactBase::add_own(const Position& position, Fact fact, const SourceSet& sources) {
  SourcedFact own{std::move(fact), {kThisRun}};
  own.rely_on(sources);
  add(position.generators(), own);
}

void FactBase::mark_stored() {
  for (const Generators& position : unstored_) facts_.at(position).is_unstored = false;
  unstored_ = {};
}

void FactBase::add_claim(const Generators& position, const SourcedFact& claim) {
  const auto [first, end] = claims_.equal_range(position);
  const auto is_same = [&](const auto& other) {
    return other.second.fact == claim.fact && other.second.sources == claim.sources;
  };
  if (std::any_of(first, end, is_same)) return;
  claims_.emplace(position, claim);
  if (claim.fact.outcome == Outcome::P) claimed_p_positions_.add(position);
}

const SourcedFact* FactBase::claim_on(const Position& position) const {
  const auto [first, end] = claims_.equal_range(position.generators());
  if (first == end) return nullptr;
  const auto disagrees = [&, outcome = first->second.fact.outcome](const auto& other) {
    return other.second.fact.outcome != outcome;
  };
  return std::any_of(first, end, disagrees) ? nullptr : &first->second;
}

}  // namespace sylver
