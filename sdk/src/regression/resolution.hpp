#pragma once

#include <span>

namespace lawsmith {

/// How finely a column was written down, as its values show.
class Resolution {
 public:
  Resolution() = default;
  explicit Resolution(std::span<const double> values);

  /// The most that rounding can have changed a value of the column.
  [[nodiscard]] double at(double value) const;
  /// The same as a share of the value, for the column's largest values.
  [[nodiscard]] double relative() const { return relative_; }

 private:
  double absolute_ = 0;
  double relative_ = 0;
  bool decimal_ = false;
};

}  // namespace lawsmith
