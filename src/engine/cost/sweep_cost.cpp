#include "engine/cost/sweep_cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/machine/parallel.hpp"
#include "engine/tree/kernels.hpp"
#include "engine/tree/sampling.hpp"

namespace sylver {
namespace {

constexpr int kDeepestSample = 512;
constexpr double kHopelessPositions = kHopelessSeconds / rate::kSweep.core_seconds;

double sum_up_to(const std::vector<double>& by_genus, int genus) {
  return std::accumulate(by_genus.begin(),
                         by_genus.begin() + std::min(Number{genus} + 1, std::ssize(by_genus)), 0.0);
}

bool is_bounded(const Region& region) { return region.max_genus < INT_MAX || region.max_frobenius < INT_MAX; }

template <class Kernel>
std::vector<double> mean_of_samples(const RegionTree<Kernel>& tree, bool is_fine) {
  const auto sample = [&](double enough, std::size_t seed) {
    TreeSample taken;
    Kernel::InstructionSet::run([&] { taken = sample_tree(tree, is_fine, enough, static_cast<int>(seed)); });
    return taken;
  };
  const TreeSample first = sample(kHopelessPositions, 0);
  std::vector<double> mean = first.by_genus;
  // More samples may take a few hundredths of the time of the sweep.
  constexpr double kPositionsPerStep = 500;
  constexpr double kMostSamples = 8;
  const double positions = sum_up_to(mean, INT_MAX);
  const int samples =
      positions < kHopelessPositions / 100
          ? static_cast<int>(std::clamp(positions / kPositionsPerStep / static_cast<double>(first.steps + 1),
                                        1.0, kMostSamples))
          : 1;
  std::vector<std::vector<double>> more(samples - 1);
  parallel_for(more.size(), [&](std::size_t index) { more[index] = sample(HUGE_VAL, index + 1).by_genus; });
  for (std::size_t genus = 0; genus < mean.size(); ++genus) {
    for (const std::vector<double>& other : more) mean[genus] += other[genus];
    mean[genus] /= samples;
  }
  return mean;
}

std::vector<double> sample(Region region, int max_frobenius) {
  constexpr int kDeepGenus = 100;
  const bool is_cut_off = is_bounded(region);
  region.max_genus = std::min(region.max_genus, kDeepestSample);
  region.max_frobenius = std::min(region.max_frobenius, max_frobenius);
  MemoryAccount unlimited;
  const RegionGaps gaps = RegionGaps::of(region, unlimited);
  return with_kernel(gaps, {}, [&]<class Kernel>(std::type_identity<Kernel>) {
    return mean_of_samples(RegionTree<Kernel>(gaps), is_cut_off || gaps.max_genus > kDeepGenus);
  });
}

// The power of the genus by which the positions grow, up to that genus.
double dimension_at(const std::vector<double>& by_genus, int genus) {
  return std::log2(sum_up_to(by_genus, genus) / sum_up_to(by_genus, genus / 2));
}

// 0 unless the other generators have a common divisor, and 1 once the last is a few times their largest gap.
double tallness_of(const Position& root) {
  constexpr double kLargestLogarithm = 1.2;
  const std::vector<Number>& generators = root.generators();
  if (generators.size() < 3) return 0;
  const Position base(std::vector(generators.begin(), generators.end() - 1));
  if (base.gcd() == 1) return 0;
  const double height =
      static_cast<double>(generators.back()) /
      (static_cast<double>(base.gcd()) * static_cast<double>(base.reduced().frobenius().value()) +
       static_cast<double>(base.multiplicity()));
  return std::min(std::log1p(height) / kLargestLogarithm, 1.0);
}

// How dense the P-positions are, relative to the region that the rates are for. They are rarer where the
// region is long and thin. Where it is tall and large, most of it is pruned by early winning moves. No count
// can tell where those lie, so a tall position, or one with a very small winning move, may be off by a factor
// of ten.
double density_in(const std::vector<double>& by_genus, const Position& largest_root) {
  constexpr double kUsualDimension = 4;
  constexpr double kUnprunedPositions = 2e7;
  // The rates were fitted no further.
  constexpr double kMostPositions = 2e9;
  const double positions = sum_up_to(by_genus, INT_MAX);
  double sum_of_genera = 0;
  for (std::size_t genus = 0; genus < by_genus.size(); ++genus)
    sum_of_genera += static_cast<double>(genus) * by_genus[genus];
  const double dimension = dimension_at(by_genus, static_cast<int>(sum_of_genera / positions));
  const double size = std::clamp(positions, kUnprunedPositions / 10, kMostPositions) / kUnprunedPositions;
  return std::cbrt(std::max(dimension, 1.0) / kUsualDimension / std::pow(size, tallness_of(largest_root)));
}

}  // namespace

double RegionSize::share_up_to(int genus) const { return sum_up_to(by_genus, genus) / positions; }

double seconds_of(const SweepCounts& counts) {
  return static_cast<double>(counts.nodes) * rate::kSecondsPerNode +
         static_cast<double>(counts.cubes) * rate::kSecondsPerCube;
}

// With the multiplicity m and every number from 2m on, any set of the numbers between makes a semigroup.
double least_sweep_seconds(const Position& position) {
  if (!fits_bitset(position)) return kHopeless.core_seconds;
  const Number multiplicity = position.multiplicity();
  const Number gaps = multiplicity - std::ranges::count_if(position.generators(), [&](Number number) {
                        return number < 2 * multiplicity;
                      });
  return std::min(std::exp2(static_cast<double>(gaps)) * rate::kSweep.core_seconds / 8,
                  kHopeless.core_seconds);
}

RegionSize estimate_size(const Region& region) {
  RegionSize beyond{.positions = 2 * kHopelessPositions};
  const Number frobenius = largest_frobenius(region);
  const auto is_hopeless = [](const Position& root) {
    return root.is_finite() && least_sweep_seconds(root) > kHopelessSeconds;
  };
  if (frobenius > kLargestBitsetFrobenius ||
      (!is_bounded(region) && std::ranges::any_of(region.roots, is_hopeless)))
    return beyond;

  // Where the multiplicity is large, the part that a fixed width holds is often hopeless already.
  const bool is_wide = std::any_of(region.roots.begin(), region.roots.end(),
                                   [](const Position& root) { return root.multiplicity() > 32; });
  if (is_wide && frobenius > 127 && sum_up_to(sample(region, 127), INT_MAX) > kHopelessPositions)
    return beyond;

  RegionSize size{sample(region, INT_MAX)};
  size.positions = sum_up_to(size.by_genus, INT_MAX);
  const auto genus_of = [&](const Position& root) {
    return std::min<Number>(root.genus().value_or(frobenius), region.max_genus);
  };
  const Position& largest = *std::ranges::max_element(region.roots, {}, genus_of);
  double weight = size.positions * density_in(size.by_genus, largest);
  if (std::ssize(size.by_genus) > kDeepestSample) {
    // This deep, the count grows as a power of the genus. The cost grows by half that power. In a tall
    // position it grows by all of it from some genus on, which was measured over a gcd of 3.
    constexpr double kGenusOfTurn = 8000;
    const double turn = tallness_of(largest) > 0 ? kGenusOfTurn : HUGE_VAL;
    const double dimension = dimension_at(size.by_genus, kDeepestSample);
    const auto growth_to = [&](double genus) {
      return std::pow(std::max(genus / kDeepestSample, 1.0), dimension);
    };
    const auto genus = static_cast<double>(genus_of(largest));
    size.positions *= growth_to(genus);
    weight *= growth_to(genus) / std::sqrt(growth_to(std::min(genus, turn)));
  }
  // With a small multiplicity, each bucket holds fewer positions.
  constexpr double kUsualMultiplicity = 16;
  constexpr Number kLargestMultiplicity = 30;
  const auto multiplicity = static_cast<double>(largest.generators().empty()
                                                    ? kLargestMultiplicity
                                                    : std::min(largest.multiplicity(), kLargestMultiplicity));
  size.sweep = {weight * rate::kSweep.core_seconds * kUsualMultiplicity / multiplicity,
                weight * rate::kSweep.memory_bytes};
  // Sampling has stopped short.
  if (sum_up_to(size.by_genus, INT_MAX) > kHopelessPositions) size.sweep = kHopeless;
  return size;
}

}  // namespace sylver
