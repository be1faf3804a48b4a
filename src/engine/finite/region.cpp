#include "engine/finite/region.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text/strings.hpp"

namespace sylver {
namespace {

// A position of genus g has no gap above 2g - 1.
Number frobenius_bound(const Region& region, const Position& root) {
  return std::min(
      {root.frobenius().value_or(INT_MAX), Number{region.max_frobenius}, 2 * Number{region.max_genus} - 1});
}

}  // namespace

// {2,3} is the least region that a kernel is built for.
Number largest_frobenius(const Region& region) {
  Number largest = 1;
  for (const Position& root : region.roots) largest = std::max(largest, frobenius_bound(region, root));
  return largest;
}

RegionGaps RegionGaps::of(const Region& region, MemoryAccount& memory) {
  if (region.roots.empty()) throw std::invalid_argument("a region needs a root");
  if (largest_frobenius(region) > kLargestBitsetFrobenius) throw LimitReached(Limit::size);
  // A bit for each number, in two copies of each root.
  const Reservation for_roots(memory, region.roots.size() * largest_frobenius(region) / 4);
  std::vector<const Position*> roots;
  for (const Position& root : region.roots) roots.push_back(&root);
  std::sort(roots.begin(), roots.end(), [](const Position* a, const Position* b) { return *a < *b; });
  roots.erase(
      std::unique(roots.begin(), roots.end(), [](const Position* a, const Position* b) { return *a == *b; }),
      roots.end());

  RegionGaps result;
  Gaps& hull = result.hull = Gaps::with_width(static_cast<int>(largest_frobenius(region)) + 2);
  hull.set(1);
  for (const Position* root : roots) {
    result.roots.push_back(gaps_up_to(*root, static_cast<int>(frobenius_bound(region, *root))));
    result.max_genus = std::max(result.max_genus, std::min(region.max_genus, result.roots.back().count()));
    hull |= Gaps::copy_of(result.roots.back(), hull.width());
  }
  result.modulus = (~hull).above(0).lowest();
  result.max_frobenius = hull.highest();
  return result;
}

std::string RegionGaps::description() const {
  std::string text = kSweepState + std::to_string(max_genus);
  for (const Gaps& root : roots) text += position_of(root).to_string();
  return text;
}

std::vector<Position> roots_in(std::string_view description) {
  std::vector<Position> roots;
  for (const std::string& root : split(description.substr(description.find('{') + 1), '{')) {
    std::vector<Number> generators;
    for (const std::string& number : split(root, ',')) generators.push_back(std::stoll(number));
    roots.emplace_back(std::move(generators));
  }
  return roots;
}

}  // namespace sylver
