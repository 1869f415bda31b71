#pragma once

#include <array>
#include <string>
#include <vector>

#include "lawsmith/language.hpp"

namespace lawsmith::test {

/// The arguments of an operator on one row; it ignores those beyond its arity.
using Point = std::array<double, 3>;

/// A bundled operator's value, from the standard library.
double reference(const std::string& name, const Point& point);

/// A real formula's value on one row, from the standard library.
double reference(ExpressionView formula, const Language& language, const Point& row);

/// Whether both are NaN, or they differ by at most `absolute` plus `relative` times the size.
bool close(double actual, double expected, double relative, double absolute = 0);

/// Three inputs, x, y and z, and every bundled operator.
const Language& language();

/// Padded columns of points.
template <class T>
class Table {
 public:
  explicit Table(const std::vector<Point>& points) {
    for (std::size_t input = 0; input < columns_.size(); ++input) {
      std::vector<T> values;
      values.reserve(points.size());
      for (const Point& point : points) values.push_back(static_cast<T>(point[input]));
      columns_[input] = make_column<T>(values);
      starts_[input] = columns_[input].data();
    }
  }
  Table(const Table&) = delete;

  [[nodiscard]] Inputs inputs() const { return starts_; }
  /// A row, as rounded to `T`.
  [[nodiscard]] Point operator[](std::size_t row) const {
    return {columns_[0][row], columns_[1][row], columns_[2][row]};
  }

 private:
  std::array<Column<T>, 3> columns_;
  std::array<const void*, 3> starts_{};
};

/// The operator applied to the first inputs.
Expression call(const std::string& name);

}  // namespace lawsmith::test
