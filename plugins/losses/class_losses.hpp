// Losses for two classes. A positive prediction means class 1; the other class is 0 or -1.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "lawsmith/row_loss.hpp"

namespace lawsmith::losses {

template <class Derived>
struct ClassLoss : RowLoss<Derived> {
  static double side(LossRow row) { return row.target > 0 ? 1.0 : -1.0; }
  /// How far the prediction lies on the right side of zero.
  static double margin(LossRow row) { return side(row) * row.prediction; }
  [[nodiscard]] std::string objection(double target) const override {
    return target == 0 || std::abs(target) == 1
               ? ""
               : "must be 1 for one class, and 0 or -1 for the other";
  }
};

/// The prediction is the log-odds of class 1.
struct Logistic : ClassLoss<Logistic> {
  static double value(LossRow row) {
    // log(1 + exp(-margin)), arranged so that exp cannot overflow.
    return std::max(-margin(row), 0.0) + std::log1p(std::exp(-std::abs(row.prediction)));
  }
  static double slope(LossRow row) { return -side(row) / (1 + std::exp(margin(row))); }
  [[nodiscard]] LossTraits traits() const override {
    return {.likelihood = Likelihood::direct, .estimates_target = false};
  }
};

struct Hinge : ClassLoss<Hinge> {
  static double value(LossRow row) { return std::max(1 - margin(row), 0.0); }
  static double slope(LossRow row) { return margin(row) < 1 ? -side(row) : 0.0; }
  [[nodiscard]] LossTraits traits() const override { return {.estimates_target = false}; }
};

}  // namespace lawsmith::losses
