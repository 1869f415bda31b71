#include "dynamics/integration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <cmath>
#include <numeric>

#include "run/model.hpp"

namespace lawsmith::core {
namespace {

/// Each state's value on every course, one state after another.
using AllStates = std::vector<double>;

/// The equations on all courses at once. Its time counts the points of the grid.
class Equations {
 public:
  Equations(const Result& result, const Courses& courses, const Registry& registry)
      : courses_(courses) {
    for (const TargetResult& target : result.targets)
      models_.emplace_back(result, target, std::nullopt, registry);
    std::vector<std::size_t> starts(courses.count());
    std::iota(starts.begin(), starts.end(), 0);
    now_ = courses.grid.with_rows(starts);
  }

  void operator()(const AllStates& states, AllStates& changes, double point) {
    const std::size_t count = courses_.count();
    for (std::size_t input = 0; input < now_.inputs.size(); ++input) {
      const auto state = courses_.state_of_input[input];
      now_.inputs[input].numbers =
          make_column<double>(state ? std::span(states).subspan(*state * count, count)
                                    : std::span<const double>(forcing(input, point)));
    }
    for (std::size_t state = 0; state < models_.size(); ++state) {
      const std::vector<double> rates = models_[state].predict(now_);
      for (std::size_t i = 0; i < count; ++i)
        changes[state * count + i] = rates[i] * courses_.durations[i] / (Courses::points - 1);
    }
  }

 private:
  [[nodiscard]] std::vector<double> forcing(std::size_t input, double point) const {
    const SharedColumn& known = courses_.grid.inputs[input].numbers;
    const std::size_t before = std::min(static_cast<std::size_t>(point), Courses::points - 2);
    std::vector<double> values(courses_.count());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = std::lerp(known[courses_.row(i, before)], known[courses_.row(i, before + 1)],
                            point - static_cast<double>(before));
    }
    return values;
  }

  const Courses& courses_;
  std::vector<Model> models_;
  Dataset now_;
};

struct Solution {
  std::vector<double> squared_misses;  // As AllStates: weighted sums on a course, in spreads.
  std::vector<bool> has_blown_up;      // For each course.

  [[nodiscard]] std::size_t blow_ups() const { return std::ranges::count(has_blown_up, true); }
};

Solution solve_courses(Equations& equations, const Courses& courses, int substeps) {
  constexpr double far_beyond_the_data = 100;
  const std::size_t count = courses.count();
  const auto measured = [&](std::size_t i, std::size_t point) {
    return courses.grid.targets[i / count].numbers[courses.row(i % count, point)];
  };
  AllStates states(courses.spreads.size() * count);
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = measured(i, 0);

  Solution solution{std::vector<double>(states.size()), std::vector<bool>(count)};
  boost::numeric::odeint::runge_kutta4<AllStates> stepper;
  const double step = 2.0 / substeps;
  for (std::size_t point = 2; point < Courses::points; point += 2) {
    for (int left = substeps; left > 0; --left)
      stepper.do_step(std::ref(equations), states, static_cast<double>(point) - left * step, step);
    for (std::size_t i = 0; i < states.size(); ++i) {
      const double miss = (states[i] - measured(i, point)) / courses.spreads[i / count];
      solution.squared_misses[i] += miss * miss * courses.weights[courses.row(i % count, point)];
      if (!(std::abs(miss) < far_beyond_the_data)) solution.has_blown_up[i % count] = true;
    }
  }
  return solution;
}

}  // namespace

void check_by_integrating(Result& result, const Courses& courses, const Registry& registry) {
  constexpr int substeps_if_stiff = 8;
  if (!std::ranges::all_of(result.targets,
                           [](const auto& each) { return each.chosen.has_value(); }))
    return;
  Equations equations(result, courses, registry);
  Solution solution = solve_courses(equations, courses, 1);
  if (solution.blow_ups() > 0) solution = solve_courses(equations, courses, substeps_if_stiff);

  const std::size_t count = courses.count();
  const std::size_t sound = count - solution.blow_ups();
  if (sound < count) {
    result.notes.push_back(fmt::format(
        "integrated, the equations blow up or become undefined on {} of {} pieces of the "
        "trajectories{}",
        count - sound, count, sound > 0 ? "; the stated misses are those on the rest" : ""));
  }
  for (std::size_t state = 0; state < result.targets.size() && sound > 0; ++state) {
    double sum = 0;
    double total = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (solution.has_blown_up[i]) continue;
      sum += solution.squared_misses[state * count + i];
      for (std::size_t point = 2; point < Courses::points; point += 2)
        total += courses.weights[courses.row(i, point)];
    }
    result.targets[state].trajectory_error = std::sqrt(sum / total);
  }
}

}  // namespace lawsmith::core
