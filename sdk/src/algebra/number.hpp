#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace lawsmith::algebra {

/// A fraction in lowest terms, or a free constant. A result is free if an operand is, or if the
/// fraction outgrows an exact leaf. One that leaves the range of a double is NaN.
struct Number {
  double value = 1;
  std::int64_t numerator = 1;
  std::int64_t denominator = 1;  ///< 0 if free.

  static Number whole(std::int64_t count) { return {static_cast<double>(count), count, 1}; }
  static Number fraction(std::int64_t above, std::int64_t below);
  static Number free(double real) { return {std::isfinite(real) ? real + 0.0 : NAN, 0, 0}; }

  [[nodiscard]] bool is_free() const { return denominator == 0; }
  [[nodiscard]] bool is_unit() const { return std::abs(value) == 1; }
  [[nodiscard]] bool is_integer() const { return value == std::trunc(value); }
  [[nodiscard]] bool is_even() const { return value / 2 == std::trunc(value / 2); }
  [[nodiscard]] bool is_odd() const { return is_integer() && !is_even(); }
  [[nodiscard]] Number sign() const { return whole(value < 0 ? -1 : 1); }
  [[nodiscard]] Number magnitude() const { return value < 0 ? -*this : *this; }
  Number operator-() const { return {0 - value, -numerator, denominator}; }
};

Number operator+(const Number& a, const Number& b);
Number operator*(const Number& a, const Number& b);
Number operator/(const Number& a, const Number& b);
/// Nothing if the result is undefined, or is not a fraction although both operands are.
std::optional<Number> raise(const Number& base, const Number& exponent);

}  // namespace lawsmith::algebra
