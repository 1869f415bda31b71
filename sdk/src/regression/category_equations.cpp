#include "regression/category_equations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lawsmith {
namespace {

/// Writes the inverse of a damped n by n matrix, with zeros for what is redundant. The rows of both
/// are `stride` apart, and `scratch` holds n*n numbers.
void invert_damped(const double* matrix, std::size_t n, std::size_t stride, double damping,
                   double* scratch, double* inverse) {
  for (std::size_t unit = 0; unit < n; ++unit) {
    for (std::size_t i = 0; i < n; ++i) {
      std::copy_n(matrix + i * stride, n, scratch + i * n);
      scratch[i * n + i] *= 1 + damping;
      inverse[unit * stride + i] = i == unit ? 1 : 0;
    }
    solve_symmetric({scratch, n * n}, {inverse + unit * stride, n});
  }
}

double root_if_positive(double variance) {
  return variance > 0 ? std::sqrt(variance) : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

CategoryEquations::CategoryEquations(const CategoryExpansion& expansion, std::size_t categories,
                                     double damping)
    : at_(expansion), solved_(at_.own.size()), shared_inverse_(at_.shared * at_.shared) {
  const std::size_t n = at_.shared;
  Expansion rest = at_.common;
  // Damping what is left would not do, since the elimination may leave only rounding errors.
  for (std::size_t i = 0; i < n; ++i) rest.curvature[i * n + i] *= 1 + damping;
  for (std::size_t category = 0; at_.separate > 0 && category < categories; ++category)
    eliminate(category, damping, rest);
  constexpr double rounding = 1e-11;
  for (std::size_t i = 0; i < n * n; i += n + 1) {
    // The separate constants can do all that this shared one does.
    if (rest.curvature[i] < rounding * at_.common.curvature[i]) rest.curvature[i] = 0;
  }
  std::vector<double> scratch(n * n);
  invert_damped(rest.curvature.data(), n, n, 0, scratch.data(), shared_inverse_.data());
  for (std::size_t i = 0; i < n; ++i) {
    shared_step_.push_back(std::inner_product(rest.gradient.begin(), rest.gradient.end(),
                                              &shared_inverse_[i * n], 0.0));
    gain_ += shared_step_[i] * rest.gradient[i];
  }
}

void CategoryEquations::eliminate(std::size_t category, double damping, Expansion& rest) {
  const std::size_t own = at_.separate;
  const std::size_t width = at_.width();
  const double* rows = at_.row(category, 0);
  double* result = &solved_[category * own * width];
  std::array<double, most_separate_constants * most_separate_constants> scratch{};
  invert_damped(rows, own, width, damping, scratch.data(), result);
  for (std::size_t i = 0; i < own; ++i) {
    double* row = result + i * width;
    for (std::size_t j = own; j < width; ++j) {
      for (std::size_t k = 0; k < own; ++k) row[j] += row[k] * rows[k * width + j];
    }
    const double* coupling = rows + i * width + own;
    for (std::size_t j = 0; j < at_.shared; ++j) {
      for (std::size_t k = 0; k < at_.shared; ++k)
        rest.curvature[j * at_.shared + k] -= coupling[j] * row[own + k];
      rest.gradient[j] -= coupling[j] * row[width - 1];
    }
    gain_ += coupling[at_.shared] * row[width - 1];
  }
}

double CategoryEquations::shared_step(std::size_t constant) const {
  return shared_step_[constant] * at_.units[at_.separate + constant];
}

double CategoryEquations::separate_step(std::size_t category, std::size_t constant) const {
  const double* row = solved(category, constant) + at_.separate;
  return (row[at_.shared] -
          std::inner_product(shared_step_.begin(), shared_step_.end(), row, 0.0)) *
         at_.units[constant];
}

double CategoryEquations::shared_spread(std::size_t constant) const {
  return root_if_positive(shared_inverse_[constant * (at_.shared + 1)]) *
         at_.units[at_.separate + constant];
}

double CategoryEquations::separate_spread(std::size_t category, std::size_t constant) const {
  const double* row = solved(category, constant) + at_.separate;
  double variance = solved(category, constant)[constant];
  for (std::size_t i = 0; i < shared_inverse_.size(); ++i)
    variance += row[i / at_.shared] * shared_inverse_[i] * row[i % at_.shared];
  return root_if_positive(variance) * at_.units[constant];
}

}  // namespace lawsmith
