#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "report/html.hpp"

namespace lawsmith::core {

/// The style sheet has this many colours, and then grey.
inline constexpr std::size_t plot_colours = 8;

struct Series {
  std::string kind;  ///< "points", "rings", "line" or "steps".
  std::size_t colour = 0;
  std::vector<double> x;
  std::vector<double> y;  ///< Where either is not finite, nothing is drawn.
  /// If given, the id of the pane that each point chooses. Such a point is drawn even without a y.
  std::vector<std::string> shows;
};

struct Axis {
  std::string label;
  bool is_log = false;  ///< A y of 0 is then drawn below the scale.
};

struct Plot {
  Axis x;
  Axis y;
  std::string guide;  ///< "diagonal", "zero", or empty for no line.
  std::vector<Series> series;
};

/// A figure that carries its numbers, with the digits that an eye can use, for the script to draw.
Html figure_html(const Plot& plot, const Html& caption = {});
/// The mark of such a series with its label, for a legend.
Html legend_entry(const Series& series, const Html& label);

/// Whether the values are positive, and would crowd at one end of a linear axis.
bool suits_log_axis(std::span<const double> values);
/// The same for losses, whose ratios matter, and which may be 0 or missing.
bool suits_log_losses(std::span<const double> losses);
/// Of the finite values: one of them, or NaN.
double median_of(std::span<const double> values);

}  // namespace lawsmith::core
