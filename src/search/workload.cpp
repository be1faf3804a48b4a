#include "search/workload.hpp"

#include <utility>

#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"

namespace sylver {
namespace {

// In a longer table, only rows that cost something are looked up among the facts, or added to them.
constexpr std::size_t kFewRows = 1000;

}  // namespace

Workload::Workload(const Questions& questions, FactBase& all_facts, const SearchOptions& search_options)
    : positions(questions.positions),
      facts(all_facts),
      options(search_options),
      known(positions.size()),
      limits(positions.size()),
      questions_(questions),
      is_open_(positions.size()) {
  for (const std::uint32_t row : questions.rows) {
    is_open_[row] = true;
    known[row] = fact_without_search(positions[row], options.theorems);
    if (questions.earlier) learn(row, questions.earlier(row));
    if (!answers(known[row], positions[row], options) &&
        (questions.rows.size() <= kFewRows || !positions[row].is_finite()))
      consult_facts(row);
    if (answers(known[row], positions[row], options)) finish(row);
  }
}

Rows Workload::open_among(Rows rows) const {
  std::erase_if(rows, [&](std::uint32_t row) { return !is_open(row); });
  return rows;
}

void Workload::learn(std::uint32_t row, const Fact& fact) {
  if (fact == Fact()) return;
  const auto stored = sources_.find(row);
  SourcedFact both{std::move(known[row]), stored == sources_.end() ? SourceSet() : stored->second};
  facts.combine(positions[row].generators(), both, {fact, {FactBase::kThisRun}});
  known[row] = std::move(both.fact);
  // The method that gives the whole list is named, rather than a theorem that gave only the outcome.
  if (fact.is_complete() && positions[row].is_finite()) known[row].reason = fact.reason;
}

void Workload::consult_facts(std::uint32_t row) {
  SourcedFact both{std::move(known[row]), std::move(sources_[row])};
  consult(positions[row], facts, options.theorems, both);
  known[row] = std::move(both.fact);
  sources_[row] = std::move(both.sources);
  if (sources_[row].empty()) sources_.erase(row);
  const SourcedFact* stored = facts.find(positions[row]);
  if (stored != nullptr && stored->fact.is_complete() && positions[row].is_finite())
    known[row].reason = stored->fact.reason;
}

void Workload::settle(std::uint32_t row, double seconds) {
  if (!is_open(row)) return;
  const Position& position = positions[row];
  const bool is_worth_keeping = questions_.rows.size() <= kFewRows || seconds > effort::kSmallSeconds;
  if (is_worth_keeping && known[row] != fact_without_search(position, options.theorems)) {
    const auto sources = sources_.find(row);
    facts.add_own(position, known[row], sources == sources_.end() ? SourceSet() : sources->second);
  }
  if (answers(known[row], position, options)) finish(row);
}

void Workload::give_up() {
  for (const std::uint32_t row : open_among(questions_.rows)) {
    consult_facts(row);
    finish(row);
  }
}

void Workload::finish(std::uint32_t row) {
  is_open_[row] = false;
  questions_.finished(row, verdict_from(std::exchange(known[row], {}), positions[row], options, limits[row]));
}

}  // namespace sylver
