#include "engine/sieve/track.hpp"

#include <map>
#include <utility>

#include "engine/sieve/cells.hpp"
#include "engine/sieve/sieve.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

Track::Track(EvenPart& part) : part_(&part) {
  part.gaps.for_each([&](int gap) { shape_gaps_.push_back(gap); });
}

Track::Track(EvenPart& part, const Position& cell) : Track(part) {
  const AperySet members(cell);
  const Number least_odd = least_odd_member(cell);
  std::erase_if(shape_gaps_, [&](int gap) { return members.contains(least_odd + 2 * Number{gap}); });
}

std::optional<bool> Track::is_p(Row row) const {
  if (row >= rows_read()) {
    if (!settling_) return std::nullopt;
    row = settling_->start + (row - settling_->start) % settling_->length;
  }
  return (p_rows_[row / kBlockRows] >> row % kBlockRows & 1) != 0;
}

void Track::read_block(Block& scratch) {
  const Word* cells = part_->block(std::ssize(p_rows_), scratch);
  Shape shape = 0;
  if (cells != nullptr) {
    for (const int gap : shape_gaps_) shape = part_->cells->shapes.step(shape, gap);
  }
  p_rows_.push_back(cells == nullptr ? 0 : cells[shape]);
  const Period period = part_->period.value_or(Period{1, part_->end_of_life()});
  if (period.start + period.length <= rows_read()) settling_ = period;
}

// The sieve drops old rows, so each block is read as soon as it is there. A step goes as far as it can, since
// making its tables costs as much as many rows do.
void Sieve::follow(std::span<Track> tracks, Row end, const Budget& budget) {
  Block scratch;
  while (true) {
    budget.check();
    std::map<EvenPart*, std::vector<Track*>> by_part;
    Row row = end;
    for (Track& track : tracks) {
      if (track.settling() || track.rows_read() > row) continue;
      if (std::exchange(row, track.rows_read()) > track.rows_read()) by_part.clear();
      by_part[&track.part()].push_back(&track);
    }
    if (row >= end) return;

    const auto demands_to = [&](Row last) {
      std::vector<Demand> demands;
      for (const auto& [part, its_tracks] : by_part) demands.push_back({part, last, row});
      return demands;
    };
    const auto only_asks = [](const Stretch&) { return true; };
    while (step_single_parts(demands_to(row + 1), budget, only_asks))
      step_single_parts(demands_to(end), budget);
    try {
      for (const auto& [part, its_tracks] : by_part) {
        std::optional<PartCache::Pin> pin;
        if (row < part->end_of_life()) pin.emplace(cache_, *part);
        for (Track* track : its_tracks) track->read_block(scratch);
      }
    } catch (const CellsLost&) {
      continue;
    }
  }
}

}  // namespace sylver
