#pragma once

#include <cstddef>
#include <span>

namespace lawsmith::lsrf5 {

/// The sweep operator of regression, on a symmetric n by n matrix. Once a set of pivots is swept,
/// their block holds minus its inverse, and the block of the others holds its Schur complement.
/// Sweeping a pivot again takes it out of the set, but for the signs in its own row and column.
inline void sweep(std::span<double> matrix, std::size_t n, std::size_t pivot) {
  double* const pivot_row = &matrix[pivot * n];
  const double inverse = 1 / pivot_row[pivot];
  for (std::size_t i = 0; i < n; ++i) {
    if (i == pivot) continue;
    double* const row = &matrix[i * n];
    const double ratio = row[pivot] * inverse;
    for (std::size_t j = 0; j < n; ++j) row[j] -= ratio * pivot_row[j];
    row[pivot] = ratio;
  }
  for (std::size_t j = 0; j < n; ++j) pivot_row[j] *= inverse;
  pivot_row[pivot] = -inverse;
}

}  // namespace lawsmith::lsrf5
