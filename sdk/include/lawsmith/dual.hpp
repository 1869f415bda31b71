#pragma once

#include <cmath>
#include <compare>
#include <numbers>

namespace lawsmith {

/// A number and its derivative, which each operation carries along by the chain rule. It compares
/// by value, so `if` and `?:` work. Call the functions below without `std::`.
struct Dual {
  double value;
  double slope;

  // NOLINTNEXTLINE(google-explicit-constructor): `1 + x` must work.
  Dual(double number, double derivative = 0) : value(number), slope(derivative) {}

  /// f(*this), given the value and the derivative of f here. It also admits a library's function.
  [[nodiscard]] Dual through(double f, double derivative) const {
    // Zero wins over infinity: sqrt(target) does not depend on the prediction at 0.
    return {f, slope == 0 || derivative == 0 ? 0 : slope * derivative};
  }

  friend bool operator==(Dual x, Dual y) { return x.value == y.value; }
  friend std::partial_ordering operator<=>(Dual x, Dual y) { return x.value <=> y.value; }
  friend Dual operator-(Dual x) { return {-x.value, -x.slope}; }
  friend Dual operator+(Dual x, Dual y) { return {x.value + y.value, x.slope + y.slope}; }
  friend Dual operator-(Dual x, Dual y) { return {x.value - y.value, x.slope - y.slope}; }
  friend Dual operator*(Dual x, Dual y) {
    return {x.value * y.value, x.slope * y.value + x.value * y.slope};
  }
  friend Dual operator/(Dual x, Dual y) {
    const double f = x.value / y.value;
    return {f, (x.slope - f * y.slope) / y.value};
  }
  Dual& operator+=(Dual other) { return *this = *this + other; }
  Dual& operator-=(Dual other) { return *this = *this - other; }
  Dual& operator*=(Dual other) { return *this = *this * other; }
  Dual& operator/=(Dual other) { return *this = *this / other; }

  friend Dual where(bool test, Dual yes, Dual no) { return test ? yes : no; }
  friend Dual min(Dual x, Dual y) { return y < x || std::isnan(y.value) ? y : x; }
  friend Dual max(Dual x, Dual y) { return y > x || std::isnan(y.value) ? y : x; }
  friend Dual clamp(Dual x, Dual low, Dual high) { return min(max(x, low), high); }
  friend Dual relu(Dual x) { return max(0, x); }
  friend Dual sign(Dual x) { return x > 0 ? 1 : x < 0 ? -1 : x.value; }
  friend Dual abs(Dual x) { return x.through(std::abs(x.value), sign(x).value); }
  friend Dual square(Dual x) { return x * x; }
  friend Dual cube(Dual x) { return x * x * x; }
  friend Dual pow(Dual x, Dual y) {
    const double f = std::pow(x.value, y.value);
    const double by_base = y == 0 ? 0 : y.value * std::pow(x.value, y.value - 1);
    const double by_exponent = y.slope == 0 || f == 0 ? 0 : y.slope * f * std::log(x.value);
    return {f, x.through(f, by_base).slope + by_exponent};
  }

  // NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define LAWSMITH_CHAIN(function, derivative) \
  friend Dual function(Dual argument) {      \
    const double x = argument.value;         \
    const double f = std::function(x);       \
    return argument.through(f, derivative);  \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  // clang-format off
  LAWSMITH_CHAIN(sqrt, 0.5 / f)
  LAWSMITH_CHAIN(cbrt, 1 / (3 * f * f))
  LAWSMITH_CHAIN(exp, f)
  LAWSMITH_CHAIN(expm1, f + 1)
  LAWSMITH_CHAIN(log, 1 / x)
  LAWSMITH_CHAIN(log2, std::numbers::log2e / x)
  LAWSMITH_CHAIN(log10, std::numbers::log10e / x)
  LAWSMITH_CHAIN(log1p, 1 / (1 + x))
  LAWSMITH_CHAIN(sin, std::cos(x))
  LAWSMITH_CHAIN(cos, -std::sin(x))
  LAWSMITH_CHAIN(tan, 1 + f * f)
  LAWSMITH_CHAIN(asin, 1 / std::sqrt((1 - x) * (1 + x)))
  LAWSMITH_CHAIN(acos, -1 / std::sqrt((1 - x) * (1 + x)))
  LAWSMITH_CHAIN(atan, 1 / (1 + x * x))
  LAWSMITH_CHAIN(sinh, std::cosh(x))
  LAWSMITH_CHAIN(cosh, std::sinh(x))
  LAWSMITH_CHAIN(tanh, (1 - f) * (1 + f))
  LAWSMITH_CHAIN(asinh, 1 / std::hypot(1, x))
  LAWSMITH_CHAIN(acosh, 1 / std::sqrt((x - 1) * (x + 1)))
  LAWSMITH_CHAIN(atanh, 1 / ((1 - x) * (1 + x)))
  LAWSMITH_CHAIN(erf, 2 * std::numbers::inv_sqrtpi * std::exp(-x * x))
  LAWSMITH_CHAIN(erfc, -2 * std::numbers::inv_sqrtpi * std::exp(-x * x))
  // clang-format on
#undef LAWSMITH_CHAIN
};

}  // namespace lawsmith
