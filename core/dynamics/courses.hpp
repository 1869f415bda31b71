#pragma once

#include "dynamics/motion.hpp"

namespace lawsmith::core {

/// Pieces of the smoothed trajectories, each on an even grid of times. They are about one
/// oscillation long, so that even a chaotic system can follow them, and few, to bound the work.
struct Courses {
  static constexpr std::size_t steps = 48;
  static constexpr std::size_t points = 2 * steps + 1;  ///< The steps' ends and middles.

  /// `rates` comes from `rates_of`, and gives the time scale.
  Courses(const Motion& motion, const Dataset& rates);

  [[nodiscard]] std::size_t count() const { return durations.size(); }
  [[nodiscard]] std::size_t row(std::size_t course, std::size_t point) const {
    return point * count() + course;
  }

  Dataset grid;  ///< Its targets are the states.
  std::vector<double> durations;
  std::vector<std::optional<std::size_t>> state_of_input;
  std::vector<double> spreads;  ///< Each state's standard deviation, or 1 if it is constant.
  /// For each state and row of the grid: how far off the value may be, as a share of the spread.
  std::vector<std::vector<double>> doubts;
  /// For each row of the grid, up to 1. It is low where the table says little, as between far rows.
  std::vector<double> weights;
};

}  // namespace lawsmith::core
