#include "print/plots/svg.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/grid.hpp"
#include "print/halves.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr double kLetterWidth = 7;
constexpr double kLineHeight = 17;

}  // namespace

bool is_our_figure(const std::filesystem::path& file) {
  std::ifstream lines(file);
  std::string root, description, pattern;
  std::getline(std::getline(std::getline(lines, root), description), pattern);
  return root.starts_with("<svg ") && description.starts_with("<desc>") &&
         pattern.starts_with("<defs><pattern id=\"unknown\"");
}

std::int64_t round_step(double least) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (static_cast<double>(factor * power) >= least) return factor * power;
    }
  }
}

Svg::Svg(double width, double height, std::string title, double left)
    : width_(width), height_(height), left_(left), title_(std::move(title)) {}

void Svg::rectangle(double x, double y, double width, double height, std::string_view fill) {
  body_ += fmt::format("<rect x=\"{:.6g}\" y=\"{:.6g}\" width=\"{:.6g}\" height=\"{:.6g}\" fill=\"{}\"/>\n",
                       x, height_ - y - height, width, height, fill);
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view stroke) {
  body_ += fmt::format("<path d=\"M{:.6g} {:.6g}L{:.6g} {:.6g}\" stroke=\"{}\"/>\n", x1, height_ - y1, x2,
                       height_ - y2, stroke);
}

void Svg::text(double x, double y, std::string_view anchor, std::string_view content, std::string_view more) {
  body_ += fmt::format("<text transform=\"translate({:.6g} {:.6g}){}\" text-anchor=\"{}\">{}</text>\n", x,
                       height_ - y, more, anchor, xml_text(content));
}

void Svg::tick_across(double x, std::string_view label) {
  line(x, 0, x, -4, "black");
  text(x, -18, "middle", label);
}

void Svg::tick_up(double y, std::string_view label) {
  line(0, y, -4, y, "black");
  text(-7, y - 4, "end", label);
}

void Svg::name_axes(std::string_view across, std::string_view up) {
  text(width_ / 2, -38, "middle", across);
  text(16 - left_, height_ / 2, "middle", up, up.size() > 2 ? " rotate(-90)" : "");
}

void Svg::add_to_legend(std::string_view fill, std::string_view label) {
  rectangle(legend_end_, -66, 12, 12, fill);
  text(legend_end_ + 17, -65, "start", label);
  legend_end_ += 32 + kLetterWidth * static_cast<double>(label.size());
}

std::string Svg::finish(const Selection& rows) {
  return finish(rows.provenance(), rows.is_of_doubles() ? kKeyToHalves : "");
}

std::string Svg::finish(std::string_view description, std::string_view note) {
  line(0, 0, width_, 0, "black");
  line(0, 0, 0, height_, "black");
  if (!title_.empty()) text(0, height_ + 14, "start", title_);
  const double top = title_.empty() ? 12 : 34;
  double text_width = std::max({width_, legend_end_, kLetterWidth * static_cast<double>(title_.size())});
  double bottom = legend_end_ > 0 ? 76 : 48;
  if (!note.empty()) {
    constexpr double kNarrowestKey = 320;
    text_width = std::max(text_width, kNarrowestKey);
    for (const std::string& words : wrapped(note, static_cast<std::size_t>(text_width / kLetterWidth))) {
      text(0, -bottom - kLineHeight / 2, "start", words);
      bottom += kLineHeight;
    }
  }
  const double width = left_ + text_width + 16;
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 {0:.0f} "
      "{1:.0f}\" "
      "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n"
      "<desc>{5}</desc>\n<defs><pattern id=\"unknown\" width=\"4\" height=\"4\" "
      "patternUnits=\"userSpaceOnUse\" "
      "patternTransform=\"rotate(45)\">"
      "<rect width=\"4\" height=\"4\" fill=\"white\"/><rect width=\"1.6\" height=\"4\" "
      "fill=\"#d55e00\"/></pattern></defs>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n<g transform=\"translate({2} "
      "{3})\">\n{4}</g>\n</svg>\n",
      width, top + height_ + bottom, left_, top, body_, xml_text(description));
}

void check_plottable(std::int64_t first, std::int64_t last) {
  constexpr std::int64_t kLargestPlotted = 4'000'000'000'000'000'000;
  constexpr std::int64_t kLongestAxis = 1'000'000'000'000'000;
  if (first < -kLargestPlotted || last > kLargestPlotted || last - first > kLongestAxis)
    throw InputError("the values are too large or too far apart to plot");
}

std::string plot(const Selection& rows, const std::string& title) {
  const Schema& schema = rows.schema();
  if (const ColumnChoice& columns = rows.columns()) {
    if (columns->size() == 1) return plot_shares(rows, columns->front(), title);
    const bool has_decimal = std::ranges::any_of(
        *columns, [&](std::size_t column) { return schema[column].type == ColumnType::decimal; });
    return has_decimal ? plot_points(rows, title) : plot_grid(rows, title);
  }
  if (find_column(schema, "p_positions")) return plot_shares(rows, 0, title);
  if (variable_columns(schema).size() >= 2) return plot_grid(rows, title);
  return plot_shares(rows, find_column(schema, "genus").value_or(0), title);
}

}  // namespace sylver
