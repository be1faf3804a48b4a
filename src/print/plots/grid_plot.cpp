#include <algorithm>
#include <numeric>

#include "print/export.hpp"
#include "print/grid.hpp"
#include "print/plots/svg.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

/// A linear axis. It has a cell for each step from the least value to the greatest, whether or not a row has
/// that value.
class Axis {
 public:
  explicit Axis(const std::set<std::int64_t>& values)
      : first_(*values.begin()), last_(*values.rbegin()), values_(static_cast<double>(values.size())) {
    check_plottable(first_, last_);
    for (const std::int64_t value : values) step_ = std::gcd(step_, value - first_);
    step_ = std::max<std::int64_t>(step_, 1);
  }

  std::int64_t step() const { return step_; }
  double cells() const { return static_cast<double>(last_ - first_) / static_cast<double>(step_) + 1; }

  /// Cells are square, unless that would leave this axis too short to read.
  void fit_beside(const Axis& other) {
    constexpr double kLargestCell = 24;
    constexpr double kLongestAxis = 560;
    constexpr double kShortestAxis = 240;
    constexpr double kSmallestMark = 5;
    const double square = std::min(kLargestCell, kLongestAxis / std::max(cells(), other.cells()));
    cell_ = std::max(square, std::min(kLargestCell, kShortestAxis / cells()));
    // Scattered points are drawn larger than their cells, as far as there is room for all.
    mark_ = std::max(cell_, std::min(kSmallestMark, cell_ * cells() / values_));
  }

  /// The extent of what is drawn for one row.
  double mark() const { return mark_; }
  double length() const { return middle_of(last_) + mark_ / 2; }
  double middle_of(std::int64_t value) const {
    return mark_ / 2 + static_cast<double>(value - first_) / static_cast<double>(step_) * cell_;
  }

  /// Every cell gets a tick if each has `room` for its label, and otherwise round values do.
  void add_ticks(double room, const std::function<void(double, const std::string&)>& tick) const {
    constexpr double kRoomOfRoundTick = 1.6;
    const std::int64_t distance =
        cell_ >= room ? step_ : round_step(kRoomOfRoundTick * room / cell_ * static_cast<double>(step_));
    const std::int64_t start = cell_ >= room ? first_ : first_ + (distance - first_ % distance) % distance;
    for (std::int64_t offset = start - first_; offset <= last_ - first_; offset += distance)
      tick(middle_of(first_ + offset), std::to_string(first_ + offset));
  }

  double label_width() const {
    return 8.0 * static_cast<double>(std::max(std::to_string(first_).size(), std::to_string(last_).size())) +
           6;
  }

 private:
  std::int64_t first_;
  std::int64_t last_;
  double values_;
  std::int64_t step_ = 0;
  double cell_ = 0;
  double mark_ = 0;
};

// Returns whether there are any.
bool draw_cells(const Grid& grid, const std::string& outcome, const char* fill, const Axis& across,
                const Axis& up, Svg& svg) {
  const double gap = std::min(across.mark(), up.mark()) >= 6 ? 1 : 0;
  bool has_any = false;
  for (auto cell = grid.cells().begin(); cell != grid.cells().end();) {
    const auto [x, bottom] = cell->first;
    if (cell++->second != outcome) continue;
    // Without gaps, a run of equal cells is one rectangle.
    std::int64_t top = bottom;
    for (; gap == 0 && cell != grid.cells().end() && cell->first == std::pair(x, top + up.step()) &&
           cell->second == outcome;
         ++cell)
      top += up.step();
    svg.rectangle(across.middle_of(x) - across.mark() / 2 + gap, up.middle_of(bottom) - up.mark() / 2 + gap,
                  across.mark() - gap, up.middle_of(top) - up.middle_of(bottom) + up.mark() - gap, fill);
    has_any = true;
  }
  return has_any;
}

}  // namespace

std::string plot_grid(const Selection& rows, const std::string& title) {
  const Grid grid(rows);
  if (rows.schema()[grid.value_column()].name != "outcome")
    throw InputError("a plot shows outcomes; name two columns, as --columns X,Y");
  if (grid.cells().empty()) throw InputError("there are no rows to plot");
  Axis across(grid.firsts());
  Axis up(grid.seconds());
  across.fit_beside(up);
  up.fit_beside(across);
  Svg svg(across.length(), up.length(), title);

  // Where marks overlap, the rarer outcome is on top.
  const bool has_n = draw_cells(grid, "N", Svg::kNFill, across, up, svg);
  const bool has_unknown = draw_cells(grid, "?", Svg::kUnknownFill, across, up, svg);
  const bool has_p = draw_cells(grid, "P", Svg::kPFill, across, up, svg);
  across.add_ticks(across.label_width(),
                   [&](double x, const std::string& label) { svg.tick_across(x, label); });
  up.add_ticks(16, [&](double y, const std::string& label) { svg.tick_up(y, label); });
  svg.name_axes(heading_of(grid.first_name(), rows.schema(), rows.is_of_doubles()),
                heading_of(grid.second_name(), rows.schema(), rows.is_of_doubles()));
  if (has_p) svg.add_to_legend(Svg::kPFill, "P");
  if (has_n) svg.add_to_legend(Svg::kNFill, "N");
  if (has_unknown) svg.add_to_legend(Svg::kUnknownFill, "unknown");
  return svg.finish(rows);
}

}  // namespace sylver
