#include "dynamics/courses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lawsmith/median.hpp"

namespace lawsmith::core {
namespace {

struct Course {
  std::size_t row;
  double start;
  double duration;
};

double spread_of(const DataColumn& column, std::size_t rows) {
  std::vector<double> values;
  double mean = 0;
  for (const std::size_t row : spread_over(rows, 5000)) {
    values.push_back(column.numbers[row]);
    mean += (values.back() - mean) / static_cast<double>(values.size());
  }
  for (double& value : values) value -= mean;
  const double spread = root_mean_square(values);
  return spread > 0 ? spread : 1;
}

std::vector<Course> pick_courses(const Motion& motion, const Dataset& rates, double duration) {
  constexpr std::size_t most = 32;
  const auto& category = motion.rows().category;
  std::vector<Course> all;
  for (const auto& [first, end] : motion.spans()) {
    if (category &&
        std::ranges::count(rates.category->texts, category->texts[category->indices[first]]) == 0)
      continue;
    const std::size_t margin = std::min<std::size_t>((end - first) / 5, 3);
    const double finish = motion.time(end - 1 - margin);
    const double length = finish - motion.time(first + margin);
    const double each = length / std::max(std::ceil(length / duration), 1.0);
    // A course starts at a row, where the state is known best.
    for (std::size_t row = first + margin; finish - motion.time(row) > each / 2;) {
      const double start = motion.time(row);
      all.push_back({row, start, std::min(each, finish - start)});
      do ++row;
      while (motion.time(row) < std::min(start + each, finish));
    }
  }
  std::vector<Course> picked;
  for (const std::size_t i : spread_over(all.size(), most)) picked.push_back(all[i]);
  return picked;
}

std::vector<double> weights_from(const std::vector<std::vector<double>>& doubts) {
  constexpr double negligible = 1e-4;
  std::vector<double> all(doubts[0].size());
  for (const std::vector<double>& state : doubts)
    std::ranges::transform(all, state, all.begin(),
                           [](double a, double b) { return std::max(a, b); });
  const double usual = std::max(2 * median(all), negligible);
  for (double& each : all) each = 1 / (1 + std::pow(each / usual, 2));
  return all;
}

}  // namespace

Courses::Courses(const Motion& motion, const Dataset& rates) {
  constexpr double radians = 6;
  const Dataset& states = motion.rows();
  double fastest = std::numeric_limits<double>::min();
  for (std::size_t state = 0; state < states.targets.size(); ++state) {
    spreads.push_back(spread_of(states.targets[state], states.rows()));
    const double speed = root_mean_square({rates.targets[state].numbers.data(), rates.rows()});
    fastest = std::max(fastest, speed / spreads[state]);
  }
  const std::vector<Course> courses = pick_courses(motion, rates, radians / fastest);
  for (const Course& course : courses) durations.push_back(course.duration);

  std::vector<std::size_t> rows;
  std::vector<double> times;
  for (std::size_t point = 0; point < points; ++point) {
    for (const Course& course : courses) {
      rows.push_back(course.row);
      times.push_back(course.start + course.duration * static_cast<double>(point) / (points - 1));
    }
  }
  const auto on_grid = [&](auto value_at) {
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, times, values.begin(), value_at);
    return make_column<double>(values);
  };
  grid = states.with_rows(rows);
  for (std::size_t state = 0; state < states.targets.size(); ++state) {
    std::vector<double>& doubt = doubts.emplace_back();
    grid.targets[state].numbers = on_grid([&](std::size_t row, double time) {
      const LocalFit fit = motion.state_at(state, row, time);
      doubt.push_back(
          std::hypot(fit.value_truncation, motion.smoothing(state).noise * fit.value_gain) /
          spreads[state]);
      return fit.value;
    });
  }
  weights = weights_from(doubts);
  for (std::size_t input = 0; input < states.inputs.size(); ++input) {
    const auto state = state_of_input.emplace_back(motion.state_of(states.inputs[input]));
    const auto interpolated = [&](std::size_t row, double time) {
      return motion.input_at(input, row, time);
    };
    grid.inputs[input].numbers = state ? grid.targets[*state].numbers : on_grid(interpolated);
  }
}

}  // namespace lawsmith::core
