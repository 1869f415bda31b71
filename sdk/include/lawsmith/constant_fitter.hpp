#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lawsmith/basis.hpp"
#include "lawsmith/regression.hpp"

namespace lawsmith {

/// A formula whose constants have been fitted to a sample. Lengths are in nats, for those rows.
struct Fit {
  Expression formula;
  Noise noise = Noise::additive;
  double cost = 0;         ///< The mean of the scaled losses that was minimised.
  double data_length = 0;  ///< The negative log-likelihood; a stand-in if the loss has none.
  double description = 0;  ///< That, plus the formula's own length.
  std::vector<double> information;  ///< As `formula_length` takes it.
};

/// How a fit's residuals respond to small changes, on the first block of the sample. If a subtree's
/// value changes by `d`, the residuals change by about `d * sensitivity(root)`.
struct Linearization {
  std::size_t rows = 0;  ///< Padded.
  Column<double> residuals;
  Basis<double> constants;  ///< Spans what refitting the free constants can do.
  Column<double> node_values;
  Column<double> node_sensitivities;

  [[nodiscard]] const double* value(std::size_t node) const { return &node_values[node * rows]; }
  [[nodiscard]] const double* sensitivity(std::size_t node) const {
    return &node_sensitivities[node * rows];
  }
};

/// Fits constants in double precision under the user's loss, and judges the result by description
/// length. Any known operator may be used. One thread's workspace.
class ConstantFitter {
 public:
  ConstantFitter(const Regression& regression, const Sampling& sampling, Meter& meter);
  ConstantFitter(ConstantFitter&&) noexcept;
  ~ConstantFitter();

  /// Returns nothing if the formula is undefined on some row. With 0 steps it only judges.
  std::optional<Fit> fit(Expression formula, Noise noise, const FitOptions& options = {});
  /// Options that fit only as closely as description length can tell.
  [[nodiscard]] FitOptions to_a_fraction_of_a_nat(int steps) const {
    return {steps, 0.02 / static_cast<double>(sample().rows)};
  }
  /// What the data's length would be at another mean cost.
  [[nodiscard]] double data_length_at(double cost, Noise noise) const;
  /// The result lasts until the next call.
  Linearization& linearize(const Fit& fit);

  [[nodiscard]] const Sample<double>& sample() const;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace lawsmith
