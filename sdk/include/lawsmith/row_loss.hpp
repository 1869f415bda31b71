#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

#include "lawsmith/loss.hpp"

namespace lawsmith {

/// One row, as a loss sees it.
struct LossRow {
  double prediction;
  double target;
  double sigma;  ///< 0 unless the experiment has `data.sigma`.

  [[nodiscard]] double error() const { return prediction - target; }
};

/// Makes a Loss from the cost of one row and its derivative with respect to the prediction:
///
///     struct Quartic : RowLoss<Quartic> {
///       double value(LossRow row) const { return std::pow(row.error(), 4); }
///       double slope(LossRow row) const { return 4 * std::pow(row.error(), 3); }
///     };
///
/// Both are inlined into loops that the compiler can vectorise. A prediction that is not finite
/// gives NaN whatever they return, so a `max` or a comparison cannot hide an undefined formula.
template <class Derived>
class RowLoss : public Loss {
 public:
  void values(const LossRows& rows, std::span<double> result) const final {
    for_each_row(rows, result, [this](LossRow row) { return self().value(row); });
  }
  void slopes(const LossRows& rows, std::span<double> result) const final {
    for_each_row(rows, result, [this](LossRow row) { return self().slope(row); });
  }

 private:
  [[nodiscard]] const Derived& self() const { return static_cast<const Derived&>(*this); }

  template <class Function>
  static void for_each_row(const LossRows& rows, std::span<double> result, Function function) {
    const auto fill = [&](auto sigma_at) {
      for (std::size_t i = 0; i < rows.prediction.size(); ++i) {
        const LossRow row{rows.prediction[i], rows.target[i], sigma_at(i)};
        const double outcome = function(row);
        result[i] =
            std::isfinite(row.prediction) ? outcome : std::numeric_limits<double>::quiet_NaN();
      }
    };
    if (rows.sigma.empty()) {
      fill([](std::size_t /*row*/) { return 0.0; });
    } else {
      fill([&](std::size_t row) { return rows.sigma[row]; });
    }
  }
};

}  // namespace lawsmith
