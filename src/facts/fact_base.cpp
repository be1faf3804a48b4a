#include "facts/fact_base.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sylver {
namespace {

std::uint64_t bytes_of(const Generators& position, const SourcedFact& known) {
  // The node of the table, and what the allocator adds to each of five blocks.
  constexpr std::uint64_t kOverhead = 140;
  const std::size_t numbers =
      position.size() + known.fact.winning_moves.size() + known.fact.open_moves.size();
  return sizeof(FactRecord) + kOverhead + sizeof(Number) * numbers +
         sizeof(SourceSet::value_type) * known.sources.size();
}

}  // namespace

const SourcedFact* FactBase::find(const Position& position) const {
  const auto found = facts_.find(position.generators());
  return found == facts_.end() ? nullptr : &found->second;
}

void FactBase::for_each(const std::function<void(const Generators&, const SourcedFact&)>& visit) const {
  std::vector<const Generators*> positions;
  for (const auto& entry : facts_) positions.push_back(&entry.first);
  std::ranges::sort(positions, [](const Generators* a, const Generators* b) { return *a < *b; });
  for (const Generators* position : positions) visit(*position, facts_.at(*position));
}

bool FactBase::combine(const Generators& position, SourcedFact& known, const SourcedFact& other) const {
  if (const std::optional<std::string> point = known.fact.contradiction_with(other.fact)) {
    throw Contradiction(
        fmt::format("two sources contradict each other on {{{}}}: {}.\n  The first: {}\n  The second: {}\n{}",
                    fmt::join(position, ","), *point, sources_->describe(known.sources),
                    sources_->describe(other.sources), kWhatToDoAboutContradiction));
  }
  const bool is_superseded = other.fact.says_all_of(known.fact);
  const bool is_newly_checked = other.is_checked && !known.is_checked;
  known.is_checked |= other.is_checked;
  if (!known.fact.absorb(other.fact) && !is_newly_checked) return false;
  // A fact that says all that is known, and more, stands on its own sources.
  if (is_superseded) known.sources.clear();
  add_sources(known.sources, other.sources);
  return true;
}

bool FactBase::add(const Generators& position, const SourcedFact& known) {
  if (known.fact == Fact() || sources_->has_withdrawn(known.sources)) return false;
  if (sources_->has_unconfirmed(known.sources)) {
    add_claim(position, known);
    return false;
  }
  const auto [place, is_new] = facts_.try_emplace(position, known);
  SourcedFact& all = place->second;
  const bool was_p = !is_new && all.fact.outcome == Outcome::P;
  const std::uint64_t bytes_before = is_new ? 0 : bytes_of(position, all);
  if (!is_new && !combine(position, all, known)) return false;
  bytes_ += bytes_of(position, all) - bytes_before;
  ++revision_;
  if (!was_p && all.fact.outcome == Outcome::P) p_positions_.add(position);
  return true;
}

void FactBase::add_own(const Position& position, Fact fact, SourceSet sources) {
  add_sources(sources, {Sources::kThisRun});
  SourcedFact own{std::move(fact), std::move(sources)};
  if (add(position.generators(), own)) on_news({position.generators(), std::move(own)});
}

void FactBase::add_claim(const Generators& position, const SourcedFact& claim) {
  const auto [first, end] = claims_.equal_range(position);
  const auto is_same = [&](const auto& other) {
    return other.second.fact == claim.fact && other.second.sources == claim.sources;
  };
  if (claim.fact.outcome == Outcome::unknown || std::any_of(first, end, is_same)) return;
  claims_.emplace(position, claim);
  bytes_ += bytes_of(position, claim);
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
