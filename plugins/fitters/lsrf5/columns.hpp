#pragma once

#include <cmath>
#include <cstddef>

#include "lawsmith/dense.hpp"

namespace lawsmith::lsrf5 {

inline double squared_length(const double* column, std::size_t rows) {
  return dense::dot(column, column, rows);
}

/// result += factor * column.
inline void add_multiple(const double* column, double factor, double* result, std::size_t rows) {
  dense::add_combination<double>({&column, 1}, &factor, result, rows);
}

inline void normalise(double* column, std::size_t rows) {
  dense::scale(column, 1 / std::sqrt(squared_length(column, rows)), column, rows);
}

/// Makes `column` orthogonal to a `direction` of length 1, and returns how much of it there was.
inline double remove_component(const double* direction, double* column, std::size_t rows) {
  const double amount = dense::dot<double>(direction, column, rows);
  add_multiple(direction, -amount, column, rows);
  return amount;
}

}  // namespace lawsmith::lsrf5
