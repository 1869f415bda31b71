#include "dynamics/motion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dynamics/stretches.hpp"
#include "lawsmith/median.hpp"

namespace lawsmith::core {
namespace {

constexpr Window for_clean_states{.degree = 10};
constexpr Window for_other_inputs{.degree = 3};
constexpr int smoothing_degree = 8;

}  // namespace

std::vector<std::size_t> spread_over(std::size_t count, std::size_t most) {
  std::vector<std::size_t> picked(std::min(count, most));
  for (std::size_t i = 0; i < picked.size(); ++i)
    picked[i] = (2 * i + 1) * count / (2 * picked.size());
  return picked;
}

double root_mean_square(std::span<const double> values) {
  double length = 0;
  for (const double value : values) length = std::hypot(length, value);
  return length / std::sqrt(static_cast<double>(values.size()));
}

struct Motion::Trial : Smoothing {
  double miss = 0;  ///< In predicting a row from the others, by generalised cross-validation.
};

Motion::Motion(const Dataset& states) {
  std::vector<std::size_t> order;
  for (const Stretch& stretch : stretches_of(states)) {
    spans_.push_back({order.size(), order.size() + stretch.size()});
    order.insert(order.end(), stretch.begin(), stretch.end());
  }
  rows_ = states.with_rows(order);
  weights_.assign(order.size(), 1);
  if (rows_.weights) {
    const std::span given(rows_.weights->numbers.data(), order.size());
    const double mean = std::reduce(given.begin(), given.end()) / static_cast<double>(order.size());
    std::ranges::transform(given, weights_.begin(), [&](double weight) { return weight / mean; });
  }
  for (const DataColumn& state : rows_.targets) smoothings_.push_back(smoothing_for(state));
}

std::optional<std::size_t> Motion::state_of(const DataColumn& input) const {
  const auto found = std::ranges::find(rows_.targets, input.name, &DataColumn::name);
  if (found == rows_.targets.end()) return std::nullopt;
  return found - rows_.targets.begin();
}

LocalFit Motion::state_at(std::size_t state, std::size_t row, double time) const {
  return fit_around(time, signal(rows_.targets[state], row), smoothings_[state].window);
}

double Motion::input_at(std::size_t input, std::size_t row, double time) const {
  return fit_around(time, signal(rows_.inputs[input], row), for_other_inputs).value;
}

Signal Motion::signal(const DataColumn& column, std::size_t row) const {
  const Span span = *std::ranges::upper_bound(spans_, row, {}, &Span::end);
  const auto part = [&](const double* all) { return std::span(all + span.first, all + span.end); };
  return {part(rows_.time->numbers.data()), part(column.numbers.data()), part(weights_.data())};
}

Motion::Trial Motion::try_window(const DataColumn& state, Window window) const {
  constexpr std::size_t rows_tried = 600;
  constexpr double median_of_normal_sizes = 0.6745;
  std::vector<double> residuals;
  std::vector<double> noises;
  double freedom = 0;
  for (const std::size_t row : spread_over(rows_.rows(), rows_tried)) {
    const LocalFit fit = fit_around(time(row), signal(state, row), window);
    const double weight = weights_[row];
    const double residual = std::sqrt(weight) * std::abs(state.numbers[row] - fit.value);
    const double noise_left = 1 + weight * (fit.value_gain * fit.value_gain - 2 * fit.leverage);
    residuals.push_back(residual);
    noises.push_back(residual / std::sqrt(std::max(noise_left, 1e-12)));
    freedom += 1 - weight * fit.leverage;
  }
  return {{window, median(std::move(noises)) / median_of_normal_sizes},
          root_mean_square(residuals) * static_cast<double>(residuals.size()) / freedom};
}

// Windows widen until they begin to flatten the state. The one before that is taken: a fit averages
// noise out, but would mistake flattening for a term of the law.
Motion::Smoothing Motion::smoothing_for(const DataColumn& state) const {
  constexpr double widening = 1.25;
  constexpr double as_good = 1.02;
  constexpr double clearly_worse = 1.5;
  std::vector<double> steps;
  double longest = 0;
  for (const Span& span : spans_) {
    const double duration = time(span.end - 1) - time(span.first);
    longest = std::max(longest, duration);
    steps.insert(steps.end(), span.end - span.first,
                 duration / static_cast<double>(span.end - span.first - 1));
  }
  const double step = median(std::move(steps));
  const double widest = std::min(longest, step * most_window_rows) * widening / 2;

  std::vector<Trial> trials{try_window(state, for_clean_states)};
  double lowest = trials[0].miss;
  for (double reach = 6 * step; reach < widest && trials.back().miss < clearly_worse * lowest;
       reach *= widening) {
    trials.push_back(try_window(state, {smoothing_degree, reach}));
    lowest = std::min(lowest, trials.back().miss);
  }
  std::size_t last_good = trials.size() - 1;
  while (last_good > 0 && trials[last_good].miss > as_good * lowest) --last_good;
  return trials[last_good > 1 && last_good + 1 < trials.size() ? last_good - 1 : last_good];
}

}  // namespace lawsmith::core
