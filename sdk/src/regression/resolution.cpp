#include "regression/resolution.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "numeric/decimal.hpp"

namespace lawsmith {
namespace {

/// From a table, since it is asked for every row. It is 0 for 0.
double power_of_ten_below(double size) {
  constexpr int lowest = -324;
  constexpr int highest = std::numeric_limits<double>::max_exponent10;
  static const auto powers = [] {
    std::array<double, highest - lowest + 1> table{};
    for (int exponent = lowest; double& power : table) power = std::pow(10.0, exponent++);
    return table;
  }();
  if (!(size > 0) || std::isinf(size)) return size;
  return powers[static_cast<std::size_t>(std::floor(std::log10(size)) - lowest)];
}

}  // namespace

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
  return std::max(absolute_, relative_ * (decimal_ ? power_of_ten_below(size) : size));
}

}  // namespace lawsmith
