#include "engine/sieve/hand_over.hpp"

#include <set>

#include "base/machine/parallel.hpp"
#include "engine/sieve/work_model.hpp"

namespace sylver {
namespace {

bool may_live_on(const Planes& planes, PartIndex part) {
  return planes.is_living(part) && planes.winners(part).empty();
}

}  // namespace

// Nobody knows how many rows are to come, so it takes them to be as many as have been.
bool HandOver::is_due(const Planes& planes) {
  std::vector<PartIndex> parts;
  std::set<int> genera;
  for (PartIndex part = 0; part < planes.parts().size(); ++part) {
    if (!may_live_on(planes, part)) continue;
    parts.push_back(part);
    genera.insert(planes.parts()[part].genus);
  }
  const auto rows = static_cast<std::uint64_t>(planes.row());
  const auto shapes = static_cast<double>(rows * planes.shapes().size());
  const double by_planes =
      seconds_of_planes(planes.shapes().multiplicity(), shapes * static_cast<double>(parts.size()),
                        shapes * static_cast<double>(genera.size()));
  double by_single_parts = 0;
  for (auto part = parts.rbegin(); part != parts.rend() && by_single_parts < by_planes; ++part) {
    const double own = estimate_shapes(planes.parts().gaps(*part), 4);
    by_single_parts += cost_of_part(own, planes.parts()[*part].frobenius).core_seconds +
                       SieveCounts{0, static_cast<std::uint64_t>(own) * (rows / kBlockRows)}.core_seconds();
  }
  // Single parts may be the slower for good, but only they can end the rows, by a period.
  constexpr Row kMostLives = 16;
  return by_single_parts < by_planes || planes.row() > kMostLives * planes.shapes().frobenius();
}

HandOver::HandOver(const Planes& planes, MemoryAccount& memory) : reservation_(memory) {
  int frobenius = 0;
  for (PartIndex part = 0; part < planes.parts().size(); ++part) {
    if (planes.is_living(part)) frobenius = std::max(frobenius, planes.parts()[part].frobenius);
    if (may_live_on(planes, part)) records_.push_back({part});
  }
  // The recording starts after block 0, since a RowStore that has that block takes all its rows to be known.
  end_ = blocks_for(std::max(planes.row(), kBlockRows) + frobenius + 1) * kBlockRows;
}

void HandOver::sieve_row(Planes& planes, Row rows_in_sight, const Budget& budget) {
  std::vector<Record*> recorded;
  std::vector<PartIndex> watched;
  for (Record& record : records_) {
    if (!planes.is_living(record.part) || planes.row() < end_ - planes.parts()[record.part].frobenius)
      continue;
    recorded.push_back(&record);
    watched.push_back(record.part);
  }
  if (watched.empty()) return planes.sieve_row(rows_in_sight, budget);
  const auto record = [&](std::size_t index, std::span<const Word> outcomes) {
    const LeastMembers& part = planes.parts()[watched[index]].members;
    std::vector<ShapeIndex>& p_shapes = recorded[index]->p_shapes.emplace_back();
    for (std::size_t word = 0; word < outcomes.size(); ++word) {
      for (Word rest = outcomes[word]; rest != 0; rest &= rest - 1) {
        const std::size_t shape = word * kWordBits + std::countr_zero(rest);
        if (shape < planes.shapes().size() && planes.shapes().is_closed_under(shape, part))
          p_shapes.push_back(static_cast<ShapeIndex>(shape));
      }
    }
    p_shapes.shrink_to_fit();
    // The row cannot be taken back. If memory runs out, the next one finds that.
    constexpr std::size_t kBytesPerList = 64;
    reservation_.add_regardless(p_shapes.size() * sizeof(ShapeIndex) + kBytesPerList);
  };
  planes.sieve_row(watched, record, budget);
}

std::unique_ptr<PartCells> HandOver::cells_of(const Record& record, const RootShapes& shapes,
                                              const EvenPart& part) const {
  assert(std::ssize(record.p_shapes) == part.frobenius);
  auto cells = std::make_unique<PartCells>(part.gaps, reservation_.account());
  std::vector<std::pair<int, int>> gaps_and_residues;
  part.gaps.for_each([&](int gap) { gaps_and_residues.emplace_back(gap, gap % shapes.multiplicity()); });
  const Row first_row = end_ - part.frobenius;
  for (BlockIndex index = std::min(first_row, end_ - 1) / kBlockRows; index < end_ / kBlockRows; ++index) {
    Block block(cells->shapes.size());
    cells->shapes.with_automaton([&](const auto& tree) {
      for (Row row = std::max(first_row, index * kBlockRows); row < (index + 1) * kBlockRows; ++row) {
        for (const ShapeIndex of_root : record.p_shapes[row - first_row]) {
          const std::span<const std::int16_t> members = shapes[of_root];
          Shape shape = 0;
          for (const auto& [gap, residue] : gaps_and_residues) {
            if (gap < members[residue]) shape = tree.step(shape, gap);
          }
          block[shape] |= Word{1} << row % kBlockRows;
        }
      }
    });
    cells->rows.restore(index, std::move(block));
  }
  return cells;
}

void HandOver::give_cells(const Planes& planes, std::span<EvenPart* const> parts, PartCache& cache,
                          const Budget& budget) {
  assert(planes.row() == end_);
  parallel_for(records_.size(), [&](std::size_t index) {
    const Record& record = records_[index];
    EvenPart& part = *parts[record.part];
    if (!planes.is_living(record.part) || part.end_of_life() <= end_ || cache.hold_if_ahead(part, end_))
      return;
    budget.check();
    cache.take_over(part, cells_of(record, planes.shapes(), part));
  });
}

}  // namespace sylver
