#pragma once

#include "estimation/triangle.hpp"
#include "lawsmith/uncertainty.hpp"
#include "regression/formula_cost.hpp"

namespace lawsmith {

/// The straight-line approximation of a formula's residuals in its constants.
struct Tangent {
  double cost = invalid_loss;  ///< Summed over the rows. Invalid if any value or slope is.
  std::size_t rows = 0;
  Triangle triangle;  ///< A column of derivatives for each constant, then the residuals.
};

/// Makes the Tangents of formulas of one shape. One thread's workspace.
class Linearizer {
 public:
  /// How each row counts under a loss that is not quadratic.
  enum class Weighting : std::uint8_t {
    descent,    ///< So that a least-squares step goes downhill.
    curvature,  ///< By half the loss's second derivative.
    plain,      ///< By its weight alone.
  };

  /// `ties` are as in UncertaintyOptions.
  Linearizer(ExpressionView shape, std::span<const std::size_t> ties, const Regression& regression,
             const Sampling& sampling, Meter& meter);

  [[nodiscard]] std::size_t constants() const { return constants_; }
  [[nodiscard]] const Sample<double>& sample() const { return cost_.sample(); }
  /// With fewer than all rows, it reads short runs of them from all over the sample.
  Tangent tangent(ExpressionView formula, Noise noise = Noise::additive,
                  Weighting weighting = Weighting::descent,
                  std::size_t most_rows = std::numeric_limits<std::size_t>::max());

 private:
  double add_block(ExpressionView formula, Noise noise, Weighting weighting, Block block);
  void weigh_rows(const double* prediction, Weighting weighting, Block block);

  const Regression& regression_;
  std::vector<std::size_t> ties_;
  std::size_t constants_;
  FormulaCost<double> cost_;
  TriangleBuilder builder_;
  Column<double> factors_;
};

}  // namespace lawsmith
