#include "engine/sieve/plane_run.hpp"

#include <set>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "base/text/quantities.hpp"
#include "engine/sieve/cells.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

PlaneRun::PlaneRun(std::vector<EvenPart*> tops, PartCache& cache, VectorWidth width, const Budget& budget)
    : tops_(std::move(tops)),
      cache_(cache),
      drawer_(budget.memory().shelf() != nullptr ? budget.memory().shelf()->open_drawer(name_of(tops_))
                                                 : nullptr),
      planes_(gaps_of_all(tops_), width, drawer_.get(), budget),
      parts_(planes_.parts().size()),
      reservation_(budget.memory()),
      saved_row_(planes_.row()) {
  parallel_blocks(parts_.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (auto part = static_cast<PartIndex>(begin); part < end; ++part)
      parts_[part] = cache.find(planes_.parts().gaps(part).words());
  });
  for (PartIndex part = 0; part < parts_.size(); ++part) numbers_.emplace(parts_[part], part);
  pass_on_facts();
}

std::string PlaneRun::name_of(std::span<EvenPart* const> tops) { return Planes::name_of(gaps_of_all(tops)); }

bool PlaneRun::is_living(const EvenPart& part) const {
  const auto number = numbers_.find(&part);
  return number != numbers_.end() && planes_.is_living(number->second);
}

// The shapes of a sieve grow as the square of those of its root, or faster.
bool PlaneRun::is_small(const EvenPart& part) const {
  constexpr double kShareOfShapes = 1.0 / 16;
  return estimate_shapes(part.gaps, 16) < kShareOfShapes * static_cast<double>(planes_.shapes().size());
}

void PlaneRun::ask(const Position& position) {
  const Position even_part = even_part_of(position);
  const auto number = fits_sieve(even_part)
                          ? numbers_.find(cache_.find(narrowest(gaps_of(even_part)).words()))
                          : numbers_.end();
  if (number == numbers_.end()) return;
  const Number least_odd = least_odd_member(position);
  const AperySet members(position);
  const int modulus = planes_.shapes().multiplicity();
  LeastMembers shape{};
  for (int residue = 1; residue < modulus; ++residue) {
    int member = residue;
    while (!members.contains(least_odd + 2 * Number{member})) member += modulus;
    shape[residue] = static_cast<std::int16_t>(member);
  }
  // With its entries here, in the planes and among the outcomes.
  constexpr std::size_t kBytesPerPosition = 500;
  reservation_.add(kBytesPerPosition);
  const Planes::Cell cell{least_odd / 2, number->second, planes_.shapes().index_of(shape)};
  asked_.emplace(position, cell);
  planes_.ask(cell);
}

void PlaneRun::take_outcomes(std::map<Position, bool>& are_p) {
  std::erase_if(asked_, [&](const auto& asked) {
    const std::optional<bool> is_p = planes_.is_p(asked.second);
    if (is_p) are_p.emplace(asked.first, *is_p);
    return is_p || !is_to_come(asked.second);
  });
}

bool PlaneRun::has_missed_cells() const {
  return std::ranges::any_of(
      asked_, [&](const auto& asked) { return !is_to_come(asked.second) && !planes_.is_p(asked.second); });
}

void PlaneRun::give_cells(const Budget& budget) {
  planes_.end();
  hand_over_->give_cells(planes_, parts_, cache_, budget);
}

bool PlaneRun::advance(const std::vector<Demand>& demands, SieveCounts& counts, const Budget& budget) {
  if (is_over()) {
    // A limit has interrupted this.
    give_cells(budget);
    return true;
  }
  std::vector<PartIndex> wanted;
  Row end = 0;
  bool may_go_further = false;
  bool needs_other_parts = false;
  std::set<const EvenPart*> other_tops(tops_.begin(), tops_.end());
  for (const Demand& demand : demands) {
    other_tops.erase(demand.part);
    needs_other_parts |= !demand.has_facts() && !numbers_.contains(demand.part);
    if (demand.begin != kNoRow || demand.has_facts() || !is_living(*demand.part)) continue;
    wanted.push_back(numbers_.at(demand.part));
    end = std::max(end, demand.end);
    may_go_further = true;
  }
  for (const auto& [position, cell] : asked_) {
    if (!is_to_come(cell) || planes_.is_p(cell)) continue;
    wanted.push_back(cell.part);
    end = std::max(end, cell.row + 1);
  }
  if (wanted.empty()) return false;
  // Planes keep no cells, so the sieve of those other parts will compute the shared ones again.
  if (needs_other_parts && other_tops.size() == tops_.size() && asked_.empty()) return false;

  // A question about some smaller position must not cost the tops what they need.
  const bool is_for_tops = other_tops.empty() || !asked_.empty();
  planes_.thin_out(is_for_tops ? std::optional(std::move(wanted)) : std::nullopt);
  const Row first_possible_end = planes_.row() + planes_.shapes().frobenius() + 2 * kBlockRows;
  if (!hand_over_ && (may_go_further || end > first_possible_end) && HandOver::is_due(planes_))
    hand_over_.emplace(planes_, budget.memory());
  try {
    sieve_rows(end, counts, budget);
  } catch (...) {
    pass_on_facts();
    throw;
  }
  pass_on_facts();
  if (is_over()) give_cells(budget);
  return true;
}

void PlaneRun::sieve_rows(Row end, SieveCounts& counts, const Budget& budget) {
  // Looking at the demands takes about a thirtieth of a row.
  constexpr Row kRowsBetweenLooks = 8;
  static_assert(kBlockRows % kRowsBetweenLooks == 0, "the loop must stop at the end of a hand-over");
  Shelf* const shelf = budget.memory().shelf();
  const auto has_just_won = [&](const EvenPart* top) {
    const std::vector<Row>& winners = planes_.winners(numbers_.at(top));
    return !winners.empty() && winners.back() + 1 == planes_.row();
  };
  const Row next_look =
      std::min(std::max(end, planes_.row() + 1), (planes_.row() / kRowsBetweenLooks + 1) * kRowsBetweenLooks);
  do {
    report_progress(end, budget);
    hand_over_ ? hand_over_->sieve_row(planes_, next_look - planes_.row(), budget)
               : planes_.sieve_row(next_look - planes_.row(), budget);
    budget.count(&WorkCounts::sieve_rows, planes_.living_parts());
    counts.plane_cells += planes_.shapes().size() * planes_.living_parts();
    counts.plane_steps += planes_.shapes().size() * planes_.living_genera();
    if (shelf != nullptr && !is_over() && shelf->is_save_due()) shelf->checkpoint([&] { save(); });
  } while (planes_.row() < next_look && std::ranges::none_of(tops_, has_just_won));
}

void PlaneRun::pass_on_facts() {
  for (PartIndex number = 0; number < parts_.size(); ++number) {
    EvenPart& part = *parts_[number];
    if (planes_.winners(number).size() > part.winners.size()) part.winners = planes_.winners(number);
    part.searched = std::max(part.searched, planes_.searched(number));
  }
}

// The share is of the cells, as if each part without a winner found one in the next row.
void PlaneRun::report_progress(Row end, const Budget& budget) const {
  if (!budget.context().progress) return;
  double done = 0;
  double left = 0;
  for (PartIndex part = 0; part < parts_.size(); ++part) {
    done += static_cast<double>(planes_.searched(part));
    const Row last = planes_.end_of_life(part).value_or(planes_.row() + planes_.parts()[part].frobenius + 1);
    if (planes_.is_living(part))
      left += static_cast<double>(std::max<Row>(std::min(last, end) - planes_.row(), 0));
  }
  budget.report(fmt::format("sieving {} at the move {}, with {} left",
                            position_of(tops_.front()->gaps).scaled(2).to_string(), 2 * planes_.row() + 1,
                            format_count(static_cast<std::int64_t>(planes_.living_parts()), "even part")),
                done / (done + left));
}

void PlaneRun::save() {
  if (drawer_ && !is_over() && planes_.row() > saved_row_ && planes_.save()) saved_row_ = planes_.row();
}

void PlaneRun::discard_checkpoint() {
  if (drawer_) drawer_->discard();
  saved_row_ = 1;
}

}  // namespace sylver
