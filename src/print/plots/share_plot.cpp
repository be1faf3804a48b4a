#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "print/counts.hpp"
#include "print/export.hpp"
#include "print/plots/svg.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

struct Share {
  double positions = 0;
  double p_positions = 0;
  double unknown = 0;
};

std::map<std::int64_t, Share> shares_by(const Selection& rows, std::size_t column) {
  if (rows.schema()[column].type != ColumnType::integer)
    throw InputError(rows.schema()[column].name +
                     " does not hold whole numbers; to plot a ratio, name two columns");
  if (keeps_only_some_positions(rows.table()))
    throw InputError("the table keeps only some positions; plot its counts, " + rows.table().name +
                     "_counts");
  std::map<std::int64_t, Share> shares;
  count_by(rows, {column}).for_each([&](const RowView& row) {
    const auto count = [&](const char* name) { return static_cast<double>(row.scalar(name)); };
    if (row.is_undecided(0))
      rows.add_caveat(fmt::format("Left out: the rows whose {} is not known.", row.schema.front().name));
    const std::int64_t value = row.scalar(std::size_t{0});
    if (value == kMissing) return;
    // A missing bar would read as "no P-positions", so what a census did not count is drawn as all unknown.
    if (row.scalar("positions") == kMissing) {
      shares[value] = {.positions = 1, .unknown = 1};
      return;
    }
    // Rows that the filter cannot judge may belong to the bar, and be P.
    const double unjudged = std::max(count("undecided"), 0.0);
    if (count("positions") + unjudged > 0)
      shares[value] = {count("positions") + unjudged, count("p_positions"), count("unknown") + unjudged};
  });
  if (shares.empty()) throw InputError("there are no rows to plot");
  return shares;
}

}  // namespace

std::string plot_shares(const Selection& rows, std::size_t column, const std::string& title) {
  constexpr double kWidth = 520;
  constexpr double kHeight = 280;
  const std::map<std::int64_t, Share> shares = shares_by(rows, column);
  double largest = 1;
  for (const auto& [value, share] : shares)
    largest = std::max(largest, 100 * (share.p_positions + share.unknown) / share.positions);
  const std::int64_t step_up = round_step(largest / 6);
  const double top = std::ceil(largest / static_cast<double>(step_up)) * static_cast<double>(step_up);
  const std::int64_t first = shares.begin()->first;
  const std::int64_t last = shares.rbegin()->first;
  check_plottable(first, last);
  const double bar = kWidth / static_cast<double>(last - first + 1);
  const auto middle_of = [&](std::int64_t value) { return (static_cast<double>(value - first) + 0.5) * bar; };

  Svg svg(kWidth, kHeight, title);
  for (std::int64_t percent = 0; static_cast<double>(percent) <= top; percent += step_up) {
    const double y = static_cast<double>(percent) / top * kHeight;
    svg.line(0, y, kWidth, y, "#dddddd");
    svg.tick_up(y, fmt::format("{}%", percent));
  }
  bool has_unknown = false;
  for (const auto& [value, share] : shares) {
    const double scale = 100 / top * kHeight / share.positions;
    svg.rectangle(middle_of(value) - 0.4 * bar, 0, 0.8 * bar, share.p_positions * scale, Svg::kPFill);
    if (share.unknown > 0)
      svg.rectangle(middle_of(value) - 0.4 * bar, share.p_positions * scale, 0.8 * bar, share.unknown * scale,
                    Svg::kUnknownFill);
    has_unknown |= share.unknown > 0;
  }
  const std::int64_t step = round_step(static_cast<double>(last - first) / 12);
  for (std::int64_t value = first / step * step; value <= last; value += step) {
    if (value >= first) svg.tick_across(middle_of(value), std::to_string(value));
  }
  svg.name_axes(heading_of(rows.schema()[column].name, rows.schema(), rows.is_of_doubles()),
                "share of P-positions");
  if (has_unknown) {
    svg.add_to_legend(Svg::kPFill, "P");
    svg.add_to_legend(Svg::kUnknownFill, "unknown");
  }
  return svg.finish(rows);
}

}  // namespace sylver
