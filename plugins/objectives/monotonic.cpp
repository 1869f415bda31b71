#include <algorithm>
#include <cmath>

#include "lawsmith/error.hpp"
#include "makers.hpp"

namespace lawsmith::objectives {
namespace {

/// Points on lines that cross the box along one input, the way in which the formula must not fall.
struct Lines {
  Points points;
  std::size_t length;
};

Lines draw_lines(const Regression& table, std::size_t input, double direction, std::size_t count) {
  // Other inputs are worth a few lines, but a turn or a pole shows only between close points.
  const bool is_alone = table.language().variables().size() == 1;
  const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
  Lines lines{{}, is_alone ? count : root};
  const ColumnSummary& range = table.input_summary(input);
  Random random{input, count};
  while (lines.points.size() + lines.length <= count) {
    std::vector<double> row = point_in_box(table, random);
    // Every line has both ends, and steps of its own between them.
    const double shift = random.uniform(-0.5, 0.5);
    for (std::size_t step = 0; step < lines.length; ++step) {
      const bool is_end = step == 0 || step + 1 == lines.length;
      const double share = (static_cast<double>(step) + (is_end ? 0 : shift)) /
                           static_cast<double>(lines.length - 1);
      row[input] = std::lerp(range.lowest, range.highest, direction > 0 ? share : 1 - share);
      lines.points.add(row);
    }
  }
  return lines;
}

struct Trend {
  std::size_t input;
  double direction;  ///< 1 for rising, -1 for falling.
  double width;      ///< Of the input's range.
  Lines few;
  Lines many;

  /// Values show a jump or a pole, which slopes miss; slopes show a turn between two points.
  bool operator()(Candidate& candidate) const {
    const auto& [points, length] = candidate.is_screening() ? few : many;
    const auto values = candidate.values(points);
    for (std::size_t first = 0; first < values.size(); first += length) {
      for (std::size_t i = first + 1; i < first + length; ++i) {
        const double rise = values[i] - values[i - 1];
        if (!std::isfinite(rise) || rise < -rounding * std::abs(values[i])) return false;
      }
    }
    if (candidate.is_screening()) return true;
    const auto slopes = candidate.slopes(points, input);
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      if (direction * slopes[i] * width < -rounding * std::abs(values[i])) return false;
    }
    return true;
  }
};

}  // namespace

Monotonic::Monotonic(Settings settings) : settings_(std::move(settings)) {
  const NameList& falling = settings_.names("falling");
  if (settings_.names("rising").empty() && falling.empty()) {
    throw InputError("name an input under `rising` or `falling`.");
  }
  for (const std::string& name : settings_.names("rising")) {
    if (std::ranges::count(falling, name) > 0) {
      throw InputError("'" + name + "' is under both `rising` and `falling`.");
    }
  }
}

std::unique_ptr<Objective> Monotonic::make(const Regression& table) const {
  constexpr std::size_t screening_points = 144;
  std::vector<Trend> trends;
  for (const double direction : {1.0, -1.0}) {
    for (const std::string& name : settings_.names(direction > 0 ? "rising" : "falling")) {
      const std::size_t input = input_index(table, name);
      const ColumnSummary& range = table.input_summary(input);
      trends.push_back({input, direction, range.highest - range.lowest,
                        draw_lines(table, input, direction, screening_points),
                        draw_lines(table, input, direction, settings_.count("points"))});
    }
  }
  return requiring(table, [all = std::move(trends)](Candidate& candidate) {
    return std::ranges::all_of(all, [&](const Trend& holds) { return holds(candidate); });
  });
}

}  // namespace lawsmith::objectives
