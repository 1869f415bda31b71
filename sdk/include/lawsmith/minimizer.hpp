#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lawsmith/meter.hpp"

namespace lawsmith {

/// cost(p + d) is about cost + 2 gradient.d + d.curvature.d: for least squares, J'r and J'J.
struct Expansion {
  double cost = 0;
  std::vector<double> gradient;
  std::vector<double> curvature;  ///< n by n, symmetric.

  /// Zeroes it, for `parameters` parameters.
  void reset(std::size_t parameters);
};

/// A cost to be minimised over some parameters. It counts its own effort.
class CostFunction {
 public:
  virtual ~CostFunction() = default;
  /// Fills `result`. A cost that is not finite marks a point outside the domain.
  virtual void expand(std::span<const double> parameters, Expansion& result) = 0;
};

struct MinimizeOptions {
  int steps = 50;
  double tolerance = 1e-9;  ///< Stop when a step would gain less than this share of the cost.
  double floor = 0;         ///< Stop when the size of the cost is below this.
  /// Nonzero for each parameter of a set in which the residuals are jointly linear. These are
  /// solved anew after each step, which amounts to variable projection. May be empty.
  std::span<const std::uint8_t> linear;
};

/// Levenberg-Marquardt on the normal equations. One thread's workspace.
class Minimizer {
 public:
  /// Moves `parameters` downhill, and returns the expansion there, which lasts until the next call.
  const Expansion& minimize(CostFunction& function, std::span<double> parameters,
                            const MinimizeOptions& options, const Meter& meter);

 private:
  // Each sets `step_`, to be subtracted, and returns the gain that it should bring.
  double solve_linear_part(const Expansion& at, std::span<const std::uint8_t> linear);
  double solve_damped(double damping, std::span<const std::uint8_t> linear);

  Expansion here_;
  Expansion trial_;
  std::vector<double> point_;
  std::vector<double> step_;
  std::vector<double> matrix_;
  std::vector<double> largest_diagonal_;
};

/// Solves `matrix * x = right` for a symmetric, positive semi-definite n by n matrix. It overwrites
/// `matrix`, and `right` with x. An unknown that the earlier ones make redundant is set to 0.
void solve_symmetric(std::span<double> matrix, std::span<double> right);

}  // namespace lawsmith
