#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "lawsmith/column.hpp"
#include "lawsmith/dense.hpp"

namespace lawsmith {

/// Orthonormal columns, grown one at a time: least squares for searches that try many candidates
/// against the same few columns. Columns are aligned, and zero in their padding.
template <class T>
class Basis {
 public:
  /// A remainder below this share of a column's squared length is rounding error.
  static constexpr double negligible =
      1e4 * std::numeric_limits<T>::epsilon() * std::numeric_limits<T>::epsilon();

  /// Empties it, for columns of `rows` rows.
  void reset(std::size_t rows) {
    if (padded(rows) != rows_) storage_.clear();
    rows_ = padded(rows);
    columns_.clear();
  }
  /// Keeps the first `size` columns.
  void truncate(std::size_t size) { columns_.resize(size); }
  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  [[nodiscard]] std::span<const T* const> columns() const { return columns_; }

  /// Takes from `column` its part within the basis. Returns the squared length of that part.
  double remove_from(T* column) {
    weights_.resize(size());
    dense::dots(columns(), column, rows_, weights_.data());
    double removed = 0;
    for (double& weight : weights_) {
      removed += weight * weight;
      weight = -weight;
    }
    dense::add_combination(columns(), weights_.data(), column, rows_);
    return removed;
  }

  /// Returns false, and adds nothing, if the column is not finite or brings nothing new.
  bool add(const T* column) {
    if (storage_.size() == size()) storage_.emplace_back(rows_);
    T* fresh = storage_[size()].data();
    std::copy_n(column, rows_, fresh);
    // The second pass removes the rounding errors of the first.
    const double removed = remove_from(fresh) + remove_from(fresh);
    const double left = dense::dot(fresh, fresh, rows_);
    if (!(left > negligible * removed && std::isnormal(static_cast<T>(left)))) return false;
    dense::scale(fresh, static_cast<T>(1 / std::sqrt(left)), fresh, rows_);
    columns_.push_back(fresh);
    return true;
  }

 private:
  std::size_t rows_ = 0;
  std::vector<Column<T>> storage_;
  std::vector<const T*> columns_;
  std::vector<double> weights_;
};

}  // namespace lawsmith
