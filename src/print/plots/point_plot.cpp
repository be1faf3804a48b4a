#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "print/export.hpp"
#include "print/grid.hpp"
#include "print/plots/svg.hpp"
#include "sylver/solve.hpp"

namespace sylver {
namespace {

/// A linear axis that runs between round values.
class RoundAxis {
 public:
  RoundAxis(double least, double greatest, double length, bool is_whole) : length_(length) {
    constexpr double kMostTicks = 8;
    const double range = greatest > least ? greatest - least : std::max(std::abs(least), 1.0);
    const double unit = std::pow(10, std::floor(std::log10(range / kMostTicks)));
    step_ = std::max(unit * static_cast<double>(round_step(range / kMostTicks / unit)), is_whole ? 1.0 : 0.0);
    // No point lies on the frame.
    first_ = std::ceil(least / step_) - 1;
    steps_ = std::floor(greatest / step_) + 1 - first_;
  }

  double place_of(double value) const { return (value / step_ - first_) / steps_ * length_; }

  void add_ticks(const std::function<void(double, const std::string&)>& tick) const {
    const int places = std::max(0, -static_cast<int>(std::floor(std::log10(step_))));
    for (int index = 0; index <= steps_; ++index)
      tick(index / steps_ * length_, fmt::format("{:.{}f}", (first_ + index) * step_ + 0.0, places));
  }

 private:
  double length_;
  double step_;
  /// In steps.
  double first_;
  double steps_;
};

struct Point {
  /// First, so that the rarer outcomes are drawn last. A table of counts has none, and is drawn as P is.
  int layer;
  double x, y;

  bool operator<(const Point& other) const {
    return std::tie(layer, x, y) < std::tie(other.layer, other.x, other.y);
  }
};

std::set<Point> points_of(const Selection& rows, const std::vector<std::size_t>& columns) {
  std::set<Point> points;
  std::int64_t unplaced = 0;
  rows.for_each([&](const RowView& row) {
    if (row.scalar(columns[0]) == kMissing || row.scalar(columns[1]) == kMissing) return void(++unplaced);
    const auto value_in = [&](std::size_t column) {
      return row.schema[column].type == ColumnType::decimal ? decimal_in(row.scalar(column))
                                                            : static_cast<double>(row.scalar(column));
    };
    const std::int64_t outcome = row.scalar("outcome");
    points.insert({outcome == static_cast<int>(Outcome::N)         ? 0
                   : outcome == static_cast<int>(Outcome::unknown) ? 1
                                                                   : 2,
                   value_in(columns[0]), value_in(columns[1])});
    if (points.size() > Grid::kMostCells)
      throw InputError(fmt::format("a plot has at most {} points; choose a part with --where",
                                   format_count(Grid::kMostCells)));
  });
  if (unplaced > 0)
    rows.add_caveat(
        fmt::format("Left out: {} with no value on one of the axes.", format_count(unplaced, "row")));
  if (points.empty()) throw InputError("there are no rows to plot");
  return points;
}

}  // namespace

std::string plot_points(const Selection& rows, const std::string& title) {
  constexpr double kWidth = 520;
  constexpr double kHeight = 320;
  constexpr double kMark = 5;
  const Schema& schema = rows.schema();
  const std::vector<std::size_t>& columns = rows.columns().value();
  const auto is_whole = [&](std::size_t column) { return schema[column].type == ColumnType::integer; };
  if (columns.size() != 2 || !std::ranges::all_of(columns, [&](std::size_t column) {
        return is_whole(column) || schema[column].type == ColumnType::decimal;
      }))
    throw InputError("to plot a ratio, name two columns of numbers, as --columns X,Y");
  const std::set<Point> points = points_of(rows, columns);
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  const RoundAxis across(left.x, right.x, kWidth, is_whole(columns[0]));
  const RoundAxis up(bottom.y, top.y, kHeight, is_whole(columns[1]));

  Svg svg(kWidth, kHeight, title);
  across.add_ticks([&](double x, const std::string& label) { svg.tick_across(x, label); });
  up.add_ticks([&](double y, const std::string& label) {
    svg.line(0, y, kWidth, y, "#dddddd");
    svg.tick_up(y, label);
  });
  constexpr std::array kFills{Svg::kNFill, Svg::kUnknownFill, Svg::kPFill};
  constexpr std::array kLabels{"N", "unknown", "P"};
  std::set<int, std::greater<>> layers;
  for (const Point& point : points) {
    svg.rectangle(across.place_of(point.x) - kMark / 2, up.place_of(point.y) - kMark / 2, kMark, kMark,
                  kFills.at(point.layer));
    if (find_column(schema, "outcome")) layers.insert(point.layer);
  }
  for (const int layer : layers) svg.add_to_legend(kFills.at(layer), kLabels.at(layer));
  svg.name_axes(heading_of(schema[columns[0]].name, schema, rows.is_of_doubles()),
                heading_of(schema[columns[1]].name, schema, rows.is_of_doubles()));
  return svg.finish(rows);
}

}  // namespace sylver
