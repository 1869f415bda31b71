// Losses of the difference, or the ratio, of a prediction and a measured quantity.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "lawsmith/row_loss.hpp"

namespace lawsmith::losses {

inline double sign(double x) { return (x > 0 ? 1.0 : 0.0) - (x < 0 ? 1.0 : 0.0); }

struct Squared : RowLoss<Squared> {
  static double value(LossRow row) { return row.error() * row.error(); }
  static double slope(LossRow row) { return 2 * row.error(); }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::normal, .quadratic = true};
  }
};

/// The likelihood is Laplace's.
struct Absolute : RowLoss<Absolute> {
  static double value(LossRow row) { return std::abs(row.error()); }
  static double slope(LossRow row) { return sign(row.error()); }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::unknown_scale, .power = 1};
  }
};

/// The likelihood is the asymmetric Laplace.
struct Quantile : RowLoss<Quantile> {
  double tau;

  explicit Quantile(const Settings& settings) : tau(settings.number("tau")) {}
  [[nodiscard]] double value(LossRow row) const { return slope(row) * row.error(); }
  [[nodiscard]] double slope(LossRow row) const {
    const double side = sign(row.error());
    return std::max(side, 0.0) - std::abs(side) * tau;
  }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::unknown_scale, .power = 1};
  }
};

// The next three change shape at a fixed size of error, so no one power describes them, and the
// noise's scale cannot be estimated from their mean. They declare no likelihood.

struct Huber : RowLoss<Huber> {
  double delta;

  explicit Huber(const Settings& settings) : delta(settings.number("delta")) {}
  [[nodiscard]] double value(LossRow row) const {
    const double clipped = slope(row);
    return clipped * (row.error() - clipped / 2);
  }
  [[nodiscard]] double slope(LossRow row) const {
    return std::min(std::max(row.error(), -delta), delta);
  }
};

struct LogCosh : RowLoss<LogCosh> {
  static double value(LossRow row) {
    // log(cosh(x)) as written overflows for a large x, and rounds to 0 for a small one.
    constexpr double linear_from = 20;
    const double size = std::abs(row.error());
    if (size > linear_from) return size - std::numbers::ln2;
    const double growth = std::expm1(size);
    return std::log1p(growth * growth / (2 * (growth + 1)));
  }
  static double slope(LossRow row) { return std::tanh(row.error()); }
};

struct EpsilonInsensitive : RowLoss<EpsilonInsensitive> {
  double epsilon;

  explicit EpsilonInsensitive(const Settings& settings) : epsilon(settings.number("epsilon")) {}
  [[nodiscard]] double value(LossRow row) const {
    return std::max(std::abs(row.error()) - epsilon, 0.0);
  }
  [[nodiscard]] double slope(LossRow row) const {
    return std::abs(row.error()) > epsilon ? std::copysign(1.0, row.error()) : 0.0;
  }
};

/// The likelihood is normal, with each row's sigma in proportion to its target.
struct Relative : RowLoss<Relative> {
  static double share(LossRow row) { return row.error() / row.target; }
  static double value(LossRow row) { return share(row) * share(row); }
  static double slope(LossRow row) { return 2 * share(row) / row.target; }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::unknown_scale, .quadratic = true};
  }
  [[nodiscard]] std::string objection(double target) const override {
    return target != 0 ? "" : "must not be zero";
  }
};

/// The likelihood is log-normal.
struct Logarithmic : RowLoss<Logarithmic> {
  static double log_ratio(LossRow row) { return std::log(row.prediction / row.target); }
  static double value(LossRow row) {
    const double distance = log_ratio(row);
    return distance * distance;
  }
  static double slope(LossRow row) { return 2 * log_ratio(row) / row.prediction; }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::unknown_scale};
  }
  [[nodiscard]] std::string objection(double target) const override {
    return target > 0 ? "" : "must be above zero";
  }
};

}  // namespace lawsmith::losses
