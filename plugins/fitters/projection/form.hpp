#pragma once

#include <vector>

#include "lawsmith/regression.hpp"

namespace lawsmith::projection {

/// Columns that every candidate of a form gets for nothing, beside the constant.
enum class FreeColumns : std::uint8_t { none, inputs, logarithms };

/// A way to make a law linear in its pieces: transform(y) = free columns + sum of pieces.
struct Form {
  Expression transform;  ///< Of variable 0, as is the inverse.
  Expression inverse;
  FreeColumns free = FreeColumns::none;
  bool is_product = false;  ///< The transform is ln|y|, so the law is a product.
  double sign = 1;          ///< The transform takes y times this.
  double weight = 1;        ///< How often it is tried.
};

/// The forms that suit the target's range, and that the allowed operators can undo.
std::vector<Form> suitable_forms(const Regression& regression);

}  // namespace lawsmith::projection
