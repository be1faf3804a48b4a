// Figures for papers, as SVG. P and N differ in lightness and unknown is hatched, so that they can be told
// apart in grey print and with any colour vision.
#pragma once

#include "print/selection.hpp"

namespace sylver {

/// One of the next three, by the columns that were chosen or that the table has.
std::string plot(const Selection& rows, const std::string& title);

/// The outcomes of a family by two of its columns, the first across. Both axes are linear. Throws InputError.
std::string plot_grid(const Selection& rows, const std::string& title);

/// The share of P-positions by one column, from a table of counts or of positions. Throws InputError.
std::string plot_shares(const Selection& rows, std::size_t column, const std::string& title);

/// A point for each row, by two columns of which one is a decimal. Throws InputError.
std::string plot_points(const Selection& rows, const std::string& title);

class Svg {
 public:
  static constexpr const char* kPFill = "#08457e";
  static constexpr const char* kNFill = "#f6dfa8";
  static constexpr const char* kUnknownFill = "url(#unknown)";
  /// The usual margin to the left of the frame.
  static constexpr double kLeft = 62;

  /// A frame of this size, with room for axes, a title and a legend.
  Svg(double width, double height, std::string title, double left = kLeft);

  // Coordinates count from the frame's lower left corner, upward.
  void rectangle(double x, double y, double width, double height, std::string_view fill);
  void line(double x1, double y1, double x2, double y2, std::string_view stroke);
  void tick_across(double x, std::string_view label);
  void tick_up(double y, std::string_view label);
  void name_axes(std::string_view across, std::string_view up);
  void add_to_legend(std::string_view fill, std::string_view label);

  /// The provenance of the rows goes into a description, which is not drawn.
  std::string finish(const Selection& rows);
  /// The note stands under the figure.
  std::string finish(std::string_view description, std::string_view note);

 private:
  void text(double x, double y, std::string_view anchor, std::string_view content,
            std::string_view more = "");

  double width_;
  double height_;
  double left_;
  std::string title_;
  double legend_end_ = 0;
  std::string body_;
};

/// Whether a file holds a figure as Svg::finish writes it. One that an editor has saved does not.
bool is_our_figure(const std::filesystem::path& file);

/// The least of 1, 2, 5, 10, 20, ... that is at least `least`.
std::int64_t round_step(double least);

/// Throws InputError unless an axis can run from `first` to `last` with no overflow.
void check_plottable(std::int64_t first, std::int64_t last);

}  // namespace sylver
