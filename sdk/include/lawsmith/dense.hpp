#pragma once

#include <cstddef>
#include <span>

/// Vector arithmetic on columns, at the width of `instruction_set()`. `T` is float or double.
/// Columns are aligned, and `rows` is a multiple of `row_multiple`; see column.hpp.
namespace lawsmith::dense {

template <class T>
T dot(const T* a, const T* b, std::size_t rows);

/// result[j] = dot(columns[j], with).
template <class T>
void dots(std::span<const T* const> columns, const T* with, std::size_t rows, double* result);

/// Adds dot(columns[i], columns[j]) to both matrix[i*n + j] and matrix[j*n + i].
template <class T>
void add_gram(std::span<const T* const> columns, std::size_t rows, double* matrix);

/// result = a * b. It may be either argument.
template <class T>
void multiply(const T* a, const T* b, T* result, std::size_t rows);

/// result = factor * a. It may be `a`.
template <class T>
void scale(const T* a, T factor, T* result, std::size_t rows);

/// result += sum of factors[j] * columns[j].
template <class T>
void add_combination(std::span<const T* const> columns, const double* factors, T* result,
                     std::size_t rows);

/// result = weight * (value - target). Returns the sum of its squares.
template <class T>
T residuals(const T* value, const T* target, const T* weight, T* result, std::size_t rows);

/// The sum of the squares of weight * (slope * value + offset - target).
template <class T>
T line_error(const T* value, T slope, T offset, const T* target, const T* weight, std::size_t rows);

/// Sums over v = weight * (value - shift), from which a straight-line fit follows.
struct Moments {
  double with_weight = 0;
  double with_self = 0;
  double with_other = 0;
};
template <class T>
Moments moments(const T* value, T shift, const T* weight, const T* other, std::size_t rows);

}  // namespace lawsmith::dense
