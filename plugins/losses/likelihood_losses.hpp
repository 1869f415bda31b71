// Negative log-likelihoods of measurements whose noise is known.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "lawsmith/row_loss.hpp"

namespace lawsmith::losses {

struct Gaussian : RowLoss<Gaussian> {
  double common_sigma;

  explicit Gaussian(const Settings& settings) : common_sigma(settings.number("sigma")) {}
  [[nodiscard]] double sigma(LossRow row) const { return row.sigma > 0 ? row.sigma : common_sigma; }
  [[nodiscard]] double value(LossRow row) const {
    const double deviations = row.error() / sigma(row);
    return deviations * deviations / 2 + std::log(sigma(row)) + std::log(2 * std::numbers::pi) / 2;
  }
  [[nodiscard]] double slope(LossRow row) const { return row.error() / sigma(row) / sigma(row); }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::direct, .quadratic = true, .uses_sigma = true};
  }
};

/// Half the deviance: the negative log-likelihood less that of a perfect prediction. No comparison
/// of formulas sees the difference, and large counts lose no digits to cancellation.
struct Poisson : RowLoss<Poisson> {
  static double value(LossRow row) {
    if (row.prediction < 0) return std::numeric_limits<double>::quiet_NaN();
    if (row.target == 0) return row.prediction;
    const double ratio = row.prediction / row.target;
    return row.target * (ratio - 1 - std::log(ratio));
  }
  static double slope(LossRow row) { return row.target == 0 ? 1 : row.error() / row.prediction; }
  [[nodiscard]] LossTraits traits() const override { return {.likelihood = Likelihood::direct}; }
  [[nodiscard]] std::string objection(double target) const override {
    return target >= 0 ? "" : "must not be negative";
  }
};

}  // namespace lawsmith::losses
