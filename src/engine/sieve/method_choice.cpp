#include "engine/sieve/method_choice.hpp"

#include <cmath>
#include <unordered_set>

#include "engine/planes/planes.hpp"
#include "engine/sieve/work_model.hpp"

namespace sylver {
namespace {

// From a few hundred of them, at even steps.
double seconds_for_single_parts(const std::vector<const EvenPart*>& parts) {
  constexpr std::size_t kMostSampled = 200;
  const std::size_t step = parts.size() / kMostSampled + 1;
  double seconds = 0;
  for (std::size_t index = step / 2; index < parts.size(); index += step)
    seconds += cost_of_part(estimate_shapes(parts[index]->gaps, 4), parts[index]->frobenius).core_seconds;
  return static_cast<double>(step) * seconds;
}

std::vector<const EvenPart*> parts_above(std::span<EvenPart* const> tops) {
  std::vector<const EvenPart*> parts(tops.begin(), tops.end());
  std::unordered_set<const EvenPart*> seen(tops.begin(), tops.end());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    // Every part above is reached by filling one gap at a time.
    for (const EvenPart::Child& child : parts[index]->children) {
      if (child.part->genus + 1 == parts[index]->genus && seen.insert(child.part).second)
        parts.push_back(child.part);
    }
  }
  return parts;
}

double seconds_for_planes(std::span<EvenPart* const> tops, std::size_t parts, Row rows) {
  return cost_of_planes(PlanesSize::of(Planes::root_of(gaps_of_all(tops)), static_cast<double>(parts)), rows)
      .core_seconds;
}

}  // namespace

std::vector<EvenPart*> fresh_tops(const Stretch& stretch) {
  std::vector<EvenPart*> tops;
  for (const Stretch::Task& task : stretch.tasks()) {
    if (task.begin == 0 && task.part->use.readers.empty() && task.part->genus > 0) tops.push_back(task.part);
  }
  std::ranges::stable_sort(tops, std::greater<>(), &EvenPart::genus);
  return tops;
}

std::vector<EvenPart*> tops_for_planes(const Stretch& stretch, Row rows, SieveMethod method,
                                       const std::function<bool(const EvenPart&)>& is_barred) {
  if (method == SieveMethod::single_parts ||
      (method == SieveMethod::cheaper && stretch.tasks().size() < kFewestPartsForPlanes))
    return {};
  std::vector<EvenPart*> tops = fresh_tops(stretch);
  if (tops.empty() || std::ranges::any_of(tops, [&](const EvenPart* top) { return is_barred(*top); }))
    return {};

  std::vector<const EvenPart*> fresh;
  for (const Stretch::Task& task : stretch.tasks()) {
    if (task.begin == 0) fresh.push_back(task.part);
  }
  const double by_single_parts = method == SieveMethod::planes ? HUGE_VAL : seconds_for_single_parts(fresh);
  const double together =
      tops.size() > 1 ? seconds_for_planes(tops, parts_above(tops).size(), rows) : HUGE_VAL;
  double apart = 0;
  EvenPart* first_apart = nullptr;
  for (std::size_t index = 0; index < tops.size() && apart < std::min(together, by_single_parts); ++index) {
    const std::vector<const EvenPart*> parts = parts_above({&tops[index], 1});
    const double by_planes = seconds_for_planes({&tops[index], 1}, parts.size(), rows);
    const double otherwise = method == SieveMethod::planes ? HUGE_VAL : seconds_for_single_parts(parts);
    if (first_apart == nullptr && by_planes < otherwise) first_apart = tops[index];
    apart += std::min(by_planes, otherwise);
  }
  if (together < std::min(apart, by_single_parts)) return tops;
  if (first_apart != nullptr && apart < by_single_parts) return {first_apart};
  return {};
}

}  // namespace sylver
