#include "job/definition/segments.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace sylver {

Candidate Segment::candidate(std::size_t row) const {
  const auto width = std::ssize(extras) / std::ssize(positions);
  const auto first = extras.begin() + static_cast<std::ptrdiff_t>(row) * width;
  return {positions[row], {first, first + width}};
}

void for_each_segment(const TableDefinition& table, const std::stop_token& stop,
                      const std::function<void(const Segment&)>& visit) {
  Segment segment;
  std::vector<Value> values;
  std::set<Position> seen;
  table.source.for_each([&](Candidate row) {
    if (stop.stop_requested()) throw Stopped();
    if (!table.where.empty()) {
      table.layout.values_before_search(row, values);
      if (table.admits(values) == Truth::no) return;
    }
    if (table.source.distinct && !seen.insert(row.position).second) return;
    segment.positions.push_back(std::move(row.position));
    segment.extras.insert(segment.extras.end(), row.extras.begin(), row.extras.end());
    if (segment.positions.size() == kSegmentRows) {
      visit(segment);
      segment = {segment.index + 1};
    }
  });
  if (!segment.positions.empty()) visit(segment);
}

Segment first_segment(const TableDefinition& table) {
  Segment first;
  const std::stop_source enough;
  try {
    for_each_segment(table, enough.get_token(), [&](const Segment& segment) {
      first = segment;
      enough.request_stop();
    });
  } catch (const Stopped&) {
    return first;
  }
  return first;
}

Outline outline_of(const TableDefinition& table, const std::stop_token& stop) {
  if (is_finite_census(table)) return {std::llround(census_size(*table.source.census).positions)};
  if (table.source.direct) return {table.source.direct->count(stop)};
  Outline outline;
  std::vector<Value> values;
  for_each_segment(table, stop, [&](const Segment& segment) {
    outline.rows += std::ssize(segment.positions);
    for (std::size_t row = 0; row < segment.positions.size(); ++row) {
      outline.has_infinite_rows |= !segment.positions[row].is_finite();
      if (!table.expect) continue;
      const Candidate candidate = segment.candidate(row);
      table.layout.values_before_search(candidate, values);
      if (table.admits(values) == Truth::yes) table.expect->test(values);
    }
  });
  return outline;
}

}  // namespace sylver
