#include <algorithm>

#include "report/grid.hpp"
#include "report/plots/svg.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// Round values get a tick, as far as there is room for their labels.
void add_ticks(const std::vector<std::int64_t>& values, double cell, double room,
               const std::function<void(double, const std::string&)>& tick) {
  const double spacing = static_cast<double>(values.back() - values.front()) /
                         static_cast<double>(std::max<std::size_t>(values.size() - 1, 1));
  const std::int64_t step = round_step(room / cell * std::max(spacing, 1.0));
  const bool has_round_values =
      std::count_if(values.begin(), values.end(), [&](std::int64_t value) { return value % step == 0; }) > 1;
  double free_from = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const double middle = (static_cast<double>(index) + 0.5) * cell;
    if (middle < free_from || (has_round_values && room > cell && values[index] % step != 0)) continue;
    tick(middle, std::to_string(values[index]));
    free_from = middle + room - 1e-6;
  }
}

}  // namespace

std::string plot_grid(const Selection& rows, const std::optional<std::string>& columns,
                      const std::string& title) {
  const Grid grid(rows, columns);
  if (rows.schema()[grid.value_column()].name != "outcome")
    throw InputError("a plot shows outcomes; name two columns, as --columns X,Y");
  if (grid.firsts().empty()) throw InputError("there are no rows to plot");
  const std::vector<std::int64_t> across(grid.firsts().begin(), grid.firsts().end());
  const std::vector<std::int64_t> up(grid.seconds().begin(), grid.seconds().end());
  const double cell = std::min(24.0, 560.0 / static_cast<double>(std::max(across.size(), up.size())));
  const double gap = cell >= 6 ? 1 : 0;
  Svg svg(cell * static_cast<double>(across.size()), cell * static_cast<double>(up.size()), title);

  bool has_unknown = false;
  for (std::size_t x = 0; x < across.size(); ++x) {
    // Without gaps, a run of equal cells is one rectangle.
    for (std::size_t y = 0, end = 1; y < up.size(); y = end++) {
      const std::optional<std::string> outcome = grid.at(across[x], up[y]);
      while (gap == 0 && end < up.size() && grid.at(across[x], up[end]) == outcome) ++end;
      if (!outcome) continue;
      has_unknown |= outcome == "?";
      svg.rectangle(static_cast<double>(x) * cell + gap, static_cast<double>(y) * cell + gap, cell - gap,
                    static_cast<double>(end - y) * cell - gap,
                    outcome == "P"   ? Svg::kPFill
                    : outcome == "N" ? Svg::kNFill
                                     : Svg::kUnknownFill);
    }
  }
  add_ticks(across, cell, 8.0 * static_cast<double>(std::to_string(across.back()).size()) + 6,
            [&](double x, const std::string& label) { svg.tick_across(x, label); });
  add_ticks(up, cell, 16, [&](double y, const std::string& label) { svg.tick_up(y, label); });
  svg.name_axes(grid.first_name(), grid.second_name());
  svg.add_to_legend(Svg::kPFill, "P");
  svg.add_to_legend(Svg::kNFill, "N");
  if (has_unknown) svg.add_to_legend(Svg::kUnknownFill, "unknown");
  return svg.finish();
}

}  // namespace sylver
