#include <algorithm>
#include <cmath>
#include <numeric>

#include "dynamics/integration.hpp"
#include "run/model.hpp"

namespace lawsmith::core {
namespace {

/// The root of a weighted mean. One doubtful point spoils the integral on all of its course.
template <class Value>
double typical_on(const Courses& courses, Value squared_on_course) {
  double sum = 0;
  double total = 0;
  for (std::size_t course = 0; course < courses.count(); ++course) {
    double inverse = 0;
    for (std::size_t point = 0; point < Courses::points; ++point)
      inverse += 1 / courses.weights[courses.row(course, point)];
    sum += squared_on_course(course) / inverse;
    total += 1 / inverse;
  }
  return std::fmin(std::sqrt(sum / total), invalid_loss);
}

double doubt_of(std::size_t state, const Courses& courses) {
  return typical_on(courses, [&](std::size_t course) {
    double sum = 0;
    for (std::size_t point = 0; point < Courses::points; ++point)
      sum += std::pow(courses.doubts[state][courses.row(course, point)], 2);
    return sum / Courses::points;
  });
}

/// How far the integral of a rate along the smoothed courses strays from its state, as a share of
/// the spread. No error feeds back, so each equation is judged alone, be it unstable or stiff.
double drift_of(const std::vector<double>& rates, std::size_t state, const Courses& courses) {
  const SharedColumn& measured = courses.grid.targets[state].numbers;
  return typical_on(courses, [&](std::size_t course) {
    const auto row = [&](std::size_t point) { return courses.row(course, point); };
    const double step = courses.durations[course] / Courses::steps;
    std::vector<double> drifts{0};
    for (std::size_t i = 2; i < Courses::points; i += 2) {
      const double simpson = (rates[row(i - 2)] + 4 * rates[row(i - 1)] + rates[row(i)]) / 6;
      drifts.push_back(drifts.back() + step * simpson - (measured[row(i)] - measured[row(i - 2)]));
    }
    const double offset = std::reduce(drifts.begin(), drifts.end()) / (Courses::steps + 1);
    for (double& drift : drifts) drift -= offset;
    return std::pow(root_mean_square(drifts) / courses.spreads[state], 2);
  });
}

/// How many rows are no larger than the first within the error. With one input the smoothing's
/// error is a function of it, so larger formulas fit that too, and integrate no worse for it.
std::size_t rows_up_to_error(const TargetResult& target, double error) {
  const auto& front = target.front;
  const auto first =
      std::ranges::find_if(front, [&](const FrontRow& row) { return row.rmse <= error; });
  if (first == front.end()) return front.size();
  return std::ranges::upper_bound(front, first->complexity, {}, &FrontRow::complexity) -
         front.begin();
}

}  // namespace

std::size_t choose_by_integrating(const TargetResult& target, std::size_t state, double rate_error,
                                  const Result& outline, const Courses& courses,
                                  const Registry& registry) {
  constexpr double cost_of_complexity = 0.06;  // For each unit, in squared drifts of the best row.
  constexpr double negligible = 1e-4;
  const std::size_t rows =
      courses.grid.inputs.size() == 1 ? rows_up_to_error(target, rate_error) : target.front.size();
  const std::size_t preferred = std::min(target.chosen.value(), rows - 1);
  std::vector<double> drifts;
  for (std::size_t row = 0; row < rows; ++row) {
    drifts.push_back(
        drift_of(Model(outline, target, row, registry).predict(courses.grid), state, courses));
  }
  if (std::isinf(drifts[preferred])) return preferred;
  const double unit = std::hypot(std::ranges::min(drifts), doubt_of(state, courses), negligible);
  std::vector<double> costs;
  for (std::size_t row = 0; row < rows; ++row) {
    const int complexity = target.front[row].complexity - (row == target.chosen ? 1 : 0);
    costs.push_back(std::pow(drifts[row] / unit, 2) + cost_of_complexity * complexity);
  }
  return std::ranges::min_element(costs) - costs.begin();
}

}  // namespace lawsmith::core
