#pragma once

#include <vector>

#include "lawsmith/language.hpp"

namespace lawsmith::projection {

/// Columns that every candidate of a form gets for nothing, beside the constant.
enum class FreeColumns : std::uint8_t { none, inputs, logarithms };

/// What is done about the target's sign before the transform.
enum class Orientation : std::uint8_t { as_it_is, mostly_positive, by_row };

/// A way to make a law linear in its pieces: transform(y) = free columns + sum of pieces.
struct Form {
  Expression transform;  ///< Of variable 0, as is the inverse.
  Expression inverse;
  double weight = 1;  ///< How often it is tried.
  FreeColumns free = FreeColumns::none;
  Orientation orientation = Orientation::as_it_is;

  /// The transform is ln|y|, so the law is a product.
  [[nodiscard]] bool is_product() const { return orientation == Orientation::by_row; }
};

/// The forms that the allowed operators can undo: the product first, then the plain sum.
std::vector<Form> forms_for(const Language& language);

}  // namespace lawsmith::projection
