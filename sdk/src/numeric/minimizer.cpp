#include "lawsmith/minimizer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lawsmith {
namespace {

constexpr double first_damping = 1e-4;
constexpr double least_damping = 1e-15;
constexpr double most_damping = 1e8;
/// Linear parameters are damped this much less: enough only to tame rounding errors.
constexpr double linear_damping = 1e-6;

bool is_usable(const Expansion& expansion) {
  return std::isfinite(
      std::accumulate(expansion.curvature.begin(), expansion.curvature.end(), expansion.cost));
}

/// What the expansion says a move by minus `step` gains.
double predicted_gain(const Expansion& expansion, std::span<const double> step) {
  double gain = 0;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const double* row = &expansion.curvature[i * step.size()];
    gain += step[i] *
            (2 * expansion.gradient[i] - std::inner_product(step.begin(), step.end(), row, 0.0));
  }
  return gain;
}

}  // namespace

void Expansion::reset(std::size_t parameters) {
  cost = 0;
  gradient.assign(parameters, 0);
  curvature.assign(parameters * parameters, 0);
}

void solve_symmetric(std::span<double> matrix, std::span<double> right) {
  constexpr double rounding = 4e-15;
  const std::size_t n = right.size();
  // L D L' in place: row i ends up with L to the left of 1/D.
  for (std::size_t i = 0; i < n; ++i) {
    double* row = &matrix[i * n];
    double pivot = row[i];
    for (std::size_t j = 0; j < i; ++j) {
      const double* above = &matrix[j * n];
      for (std::size_t k = 0; k < j; ++k) row[j] -= row[k] * above[k];
    }
    for (std::size_t j = 0; j < i; ++j) {
      const double scaled = row[j] * matrix[j * n + j];
      pivot -= scaled * row[j];
      row[j] = scaled;
      right[i] -= scaled * right[j];
    }
    row[i] = pivot > rounding * row[i] && std::isnormal(pivot) ? 1 / pivot : 0;
  }
  for (std::size_t i = 0; i < n; ++i) right[i] *= matrix[i * n + i];
  for (std::size_t i = n; i-- > 0;) {
    for (std::size_t j = 0; j < i; ++j) right[j] -= matrix[i * n + j] * right[i];
  }
}

double Minimizer::solve_linear_part(const Expansion& at, std::span<const std::uint8_t> linear) {
  const std::size_t n = linear.size();
  matrix_ = at.curvature;
  step_ = at.gradient;
  for (std::size_t i = 0; i < n; ++i) {
    if (linear[i] != 0) continue;
    for (std::size_t j = 0; j < n; ++j) matrix_[i * n + j] = matrix_[j * n + i] = 0;
  }
  solve_symmetric(matrix_, step_);
  return predicted_gain(at, step_);
}

double Minimizer::solve_damped(double damping, std::span<const std::uint8_t> linear) {
  const std::size_t n = here_.gradient.size();
  matrix_ = here_.curvature;
  step_ = here_.gradient;
  for (std::size_t i = 0; i < n; ++i) {
    // A parameter whose effect fades must not be let run off, so its damping does not fade at once.
    largest_diagonal_[i] = std::max(0.25 * largest_diagonal_[i], matrix_[i * n + i]);
    const bool is_linear = !linear.empty() && linear[i] != 0;
    matrix_[i * n + i] +=
        damping * (is_linear ? linear_damping * matrix_[i * n + i] : largest_diagonal_[i]);
  }
  solve_symmetric(matrix_, step_);
  return predicted_gain(here_, step_);
}

const Expansion& Minimizer::minimize(CostFunction& function, std::span<double> parameters,
                                     const MinimizeOptions& options, const Meter& meter) {
  function.expand(parameters, here_);
  if (parameters.empty() || options.steps <= 0 || !is_usable(here_)) return here_;

  const bool has_linear = std::ranges::count(options.linear, 0) < std::ssize(options.linear);
  const auto try_step_from = [&](std::span<const double> start) {
    point_.resize(start.size());
    for (std::size_t i = 0; i < start.size(); ++i) point_[i] = start[i] - step_[i];
    function.expand(point_, trial_);
    return is_usable(trial_) ? here_.cost - trial_.cost : -1.0;
  };
  const auto accept = [&] {
    std::ranges::copy(point_, parameters.begin());
    std::swap(here_, trial_);
  };

  if (has_linear && solve_linear_part(here_, options.linear) > 0.1 * std::abs(here_.cost) &&
      try_step_from(parameters) > 0) {
    accept();
  }
  largest_diagonal_.assign(parameters.size(), 0);
  double damping = first_damping;
  double growth = 4;
  for (int step = 0; step < options.steps && damping < most_damping && !meter.must_stop(); ++step) {
    if (std::abs(here_.cost) <= options.floor) break;
    const double enough = options.tolerance * std::abs(here_.cost);
    double predicted = solve_damped(damping, options.linear);
    const bool just_failed = growth > 4;
    if (!(predicted > enough) && !just_failed) {
      // The damping may be hiding a long, shallow valley.
      damping = std::max(least_damping, damping * 1e-6);
      predicted = solve_damped(damping, options.linear);
    }
    if (!(predicted > enough)) break;

    double gain = try_step_from(parameters);
    if (has_linear && gain < 0.5 * predicted && is_usable(trial_) &&
        gain + solve_linear_part(trial_, options.linear) > std::max(0.0, 1.5 * gain)) {
      gain = try_step_from(point_);
    }
    if (gain > 0) {
      accept();
      if (gain <= enough && predicted <= 100 * enough) break;
      damping *= gain > 0.75 * predicted ? 0.1 : gain > 0.25 * predicted ? 0.5 : 2;
      damping = std::max(damping, least_damping);
      growth = 4;
    } else {
      damping = std::max(damping, 1e-9) * (growth *= 2);
    }
  }
  return here_;
}

}  // namespace lawsmith
