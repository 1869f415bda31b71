#include "regression/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric/decimal.hpp"

namespace lawsmith {

Resolution::Resolution(std::span<const double> values) {
  constexpr std::size_t inspected = 256;
  constexpr int digits_of_float = 9;
  int digits = 1;
  int last_place = std::numeric_limits<int>::max();
  bool all_floats = true;
  for (std::size_t row = 0; row < values.size(); row += 1 + values.size() / inspected) {
    const double value = values[row];
    if (value == 0) continue;
    const Decimal decimal = shortest_decimal(value);
    digits = std::max(digits, decimal.digits);
    last_place = std::min(last_place, decimal.exponent + 1 - decimal.digits);
    all_floats = all_floats && std::abs(value) <= std::numeric_limits<float>::max() &&
                 value == static_cast<float>(value);
  }
  if (last_place == std::numeric_limits<int>::max()) return;
  if (all_floats && digits > digits_of_float) {
    relative_ = std::numeric_limits<float>::epsilon();
    return;
  }
  // A file has either a fixed number of decimals or one of significant digits; the coarser holds.
  decimal_ = digits < std::numeric_limits<double>::digits10;
  absolute_ = 0.5 * std::pow(10.0, last_place);
  relative_ = 0.5 * std::pow(10.0, 1 - digits);
}

double Resolution::at(double value) const {
  const double size = std::abs(value);
  return std::max(absolute_,
                  relative_ * (decimal_ ? std::pow(10.0, std::floor(std::log10(size))) : size));
}

}  // namespace lawsmith
