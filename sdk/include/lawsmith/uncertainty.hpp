#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "lawsmith/regression.hpp"

namespace lawsmith {

/// How well the data determine some fitted constants.
struct Uncertainty {
  /// Each one's standard error: infinite if it is confounded, and NaN if there is no estimate.
  std::vector<double> errors;
  /// Sets of constants, by index, that can change together and leave the fit as it is.
  std::vector<std::vector<std::size_t>> confounded;
};

struct UncertaintyOptions {
  Noise noise = Noise::additive;
  /// For each free leaf, from left to right, the index of the constant that it stands for. If this
  /// is empty, each leaf is a constant of its own.
  std::span<const std::size_t> ties;
  /// Of a longer table about this many rows are read, and the errors are scaled to the whole.
  std::size_t most_rows = std::numeric_limits<std::size_t>::max();
};

/// The uncertainty of a formula's free constants, which must be at their best fit.
///
/// A loss that is a negative log-likelihood gives the errors by its curvature. Under any other
/// quadratic loss the size of the noise is estimated from the residuals, so only the ratios of
/// weights matter. Other losses give no errors, and nor does a fit that leaves no spare row.
Uncertainty uncertainty(ExpressionView formula, const Regression& regression,
                        const UncertaintyOptions& options = {});

}  // namespace lawsmith
