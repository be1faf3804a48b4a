#include "engine/sieve/work_model.hpp"

#include <cmath>

namespace sylver {
namespace {

constexpr double kSecondsPerShapeTabled = 2.5e-7;
constexpr double kSecondsPerShapeBlock = 4e-8;
constexpr double kSecondsPerPlaneCell = 2e-10;
constexpr double kSecondsPerPlaneStep = 1.5e-8;

// A plane has a bit for each part and shape. Empty lanes add about a word to each genus.
double bytes_of_plane(const PlanesSize& size) {
  return size.shapes * (size.parts + kWordBits * size.genus) / 8;
}

// Of the table of odd moves, and of what is kept for each part.
double bytes_of_tables(const PlanesSize& size) {
  constexpr double kBytesPerShapeAndClass = 30;
  constexpr double kBytesPerPart = 2000;
  return size.shapes * (kBytesPerShapeAndClass * size.multiplicity + size.frobenius / 8.0) +
         kBytesPerPart * size.parts;
}

}  // namespace

double SieveCounts::core_seconds() const {
  return static_cast<double>(shapes_tabled) * kSecondsPerShapeTabled +
         static_cast<double>(shape_blocks) * kSecondsPerShapeBlock +
         static_cast<double>(plane_cells) * kSecondsPerPlaneCell +
         static_cast<double>(plane_steps) * kSecondsPerPlaneStep;
}

// The tables of moves take time for each number up to the Frobenius number.
Cost cost_of_part(double shapes, int frobenius) {
  constexpr Cost kShape{2.5e-7, 4.5};
  constexpr Cost kShapeAndNumber{6e-9, 0.03};
  constexpr Cost kPart{4e-5, 2500};
  const auto of = [&](double Cost::*kind) {
    return shapes * (kShape.*kind + frobenius * kShapeAndNumber.*kind) + kPart.*kind;
  };
  return {of(&Cost::core_seconds), of(&Cost::memory_bytes)};
}

PlanesSize PlanesSize::of(const Gaps& root, double parts) {
  constexpr int kWalks = 200;
  const auto multiplicity = static_cast<int>(position_of(root).multiplicity());
  return {multiplicity > kLargestEvenMultiplicity ? HUGE_VAL : estimate_shapes(root, kWalks), multiplicity,
          root.highest(), root.count(), parts};
}

// The rates are for the multiplicity 8, and a cell reads two lines for each class.
double seconds_of_planes(int multiplicity, double cells, double steps) {
  return multiplicity / 8.0 * (cells * kSecondsPerPlaneCell + steps * kSecondsPerPlaneStep);
}

Cost cost_of_planes(const PlanesSize& size, Row rows) {
  // The average part lives for 0.9 times the root's Frobenius number in rows, and the planes last 2.3 times
  // it. But no hand-over ends before two blocks of rows.
  const double life_of_part = std::min(static_cast<double>(rows), 0.9 * size.frobenius);
  const double life_of_planes =
      std::min(static_cast<double>(rows), std::max(2.3 * size.frobenius, 2.0 * kBlockRows));
  constexpr double kSecondsPerLineInTable = 1.25e-7;
  constexpr double kSecondsPerPart = 1e-5;
  const double seconds_per_shape =
      seconds_of_planes(size.multiplicity, life_of_part * size.parts, life_of_planes * size.genus) +
      size.multiplicity * kSecondsPerLineInTable;
  // Most shapes have nearly the largest lag. One more plane is being written, and one holds a row's own
  // values.
  const double planes_kept = 0.7 * size.multiplicity;
  return {size.shapes * seconds_per_shape + size.parts * kSecondsPerPart,
          (planes_kept + 2) * bytes_of_plane(size) + bytes_of_tables(size)};
}

// A cell has one bit written, and one read.
double disk_traffic_of_planes(double core_seconds) { return core_seconds / kSecondsPerPlaneCell * 2 / 8; }

}  // namespace sylver
