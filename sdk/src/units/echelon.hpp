#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace lawsmith::units {

/// Exponents are of order 1, and so are the logarithms of scales.
inline bool is_negligible(double value) { return std::abs(value) < 1e-8; }
inline bool are_negligible(std::span<const double> values) {
  return std::ranges::all_of(values, is_negligible);
}
inline bool are_equal(std::span<const double> first, std::span<const double> second) {
  return std::ranges::equal(first, second, [](double a, double b) { return is_negligible(a - b); });
}

inline void add_multiple(std::span<const double> row, double factor, std::span<double> sum) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * row[i];
}

/// Gaussian elimination, one row at a time. Only a row's first entries can be pivots.
class Echelon {
 public:
  void reset(std::size_t pivot_columns, std::size_t width) {
    pivot_columns_ = pivot_columns;
    width_ = width;
    rows_.clear();
    pivots_.clear();
  }

  /// Takes multiples of the rows so far from this one, until it is zero at their pivots.
  void reduce(std::span<double> row) const {
    for (std::size_t i = 0; i < pivots_.size(); ++i) {
      if (const double factor = row[pivots_[i]]; factor != 0)
        add_multiple(std::span(rows_).subspan(i * width_, width_), -factor, row);
    }
  }

  /// Reduces the row, and keeps it if that leaves a pivot. Returns whether it did.
  bool add(std::span<double> row) {
    reduce(row);
    for (std::size_t pivot = 0; pivot < pivot_columns_; ++pivot) {
      if (is_negligible(row[pivot])) continue;
      pivots_.push_back(pivot);
      for (const double value : row) rows_.push_back(value / row[pivot]);
      return true;
    }
    return false;
  }

 private:
  std::size_t pivot_columns_ = 0;
  std::size_t width_ = 0;
  std::vector<double> rows_;
  std::vector<std::size_t> pivots_;
};

}  // namespace lawsmith::units
