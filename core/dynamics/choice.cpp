#include <algorithm>
#include <cmath>
#include <numeric>

#include "dynamics/integration.hpp"
#include "run/model.hpp"

namespace lawsmith::core {
namespace {

/// How far the integral of a rate along the smoothed courses strays from its state, as a share of
/// the spread. No error feeds back, so each equation is judged alone, be it unstable or stiff.
double drift_of(const std::vector<double>& rates, std::size_t state, const Courses& courses) {
  const SharedColumn& measured = courses.grid.targets[state].numbers;
  std::vector<double> all;
  for (std::size_t course = 0; course < courses.count(); ++course) {
    const auto row = [&](std::size_t point) { return courses.row(course, point); };
    const double step = courses.durations[course] / Courses::steps;
    std::vector<double> drifts{0};
    for (std::size_t i = 2; i < Courses::points; i += 2) {
      const double simpson = (rates[row(i - 2)] + 4 * rates[row(i - 1)] + rates[row(i)]) / 6;
      drifts.push_back(drifts.back() + step * simpson - (measured[row(i)] - measured[row(i - 2)]));
    }
    const double offset = std::reduce(drifts.begin(), drifts.end()) / (Courses::steps + 1);
    for (const double drift : drifts) all.push_back(drift - offset);
  }
  return std::fmin(root_mean_square(all) / courses.spreads[state], invalid_loss);
}

}  // namespace

std::size_t choose_by_integrating(const TargetResult& target, std::size_t state,
                                  const Result& outline, const Courses& courses,
                                  const Registry& registry) {
  constexpr double about_as_well = 1.2;
  constexpr double negligible = 1e-4;
  std::vector<double> drifts;
  for (std::size_t row = 0; row < target.front.size(); ++row) {
    drifts.push_back(
        drift_of(Model(outline, target, row, registry).predict(courses.grid), state, courses));
  }
  if (std::isinf(drifts[target.chosen.value()])) return *target.chosen;
  const double enough =
      std::hypot(about_as_well * std::ranges::min(drifts), courses.doubts[state], negligible);
  return std::ranges::find_if(drifts, [&](double drift) { return drift <= enough; }) -
         drifts.begin();
}

}  // namespace lawsmith::core
