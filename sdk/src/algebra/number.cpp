#include "algebra/number.hpp"

#include <limits>
#include <numeric>

namespace lawsmith::algebra {
namespace {

/// Integers below this are exact in a double, and the sum of two fits in 64 bits.
constexpr double exact_limit = 0x1p53;

bool product_fits(std::int64_t a, std::int64_t b) {
  return std::abs(static_cast<double>(a) * static_cast<double>(b)) < exact_limit;
}

/// A factor that underflows to 0 would erase the rest of its product.
Number free_product(double value, bool zero_is_right) {
  return Number::free(std::isnormal(value) || zero_is_right ? value : NAN);
}

std::optional<std::int64_t> whole_power(std::int64_t base, const Number& exponent) {
  const auto degree = static_cast<double>(exponent.denominator);
  const double root = std::round(std::pow(static_cast<double>(base), 1 / degree));
  if (std::pow(root, degree) != static_cast<double>(base)) return std::nullopt;
  const double result = std::pow(root, std::abs(static_cast<double>(exponent.numerator)));
  if (std::abs(result) >= exact_limit) return std::nullopt;
  return std::llround(result);
}

}  // namespace

Number Number::fraction(std::int64_t above, std::int64_t below) {
  if (below == 1) return whole(above);
  if (below == 0) return free(NAN);
  const std::int64_t divisor = std::gcd(above, below) * (below < 0 ? -1 : 1);
  above /= divisor;
  below /= divisor;
  const double real = static_cast<double>(above) / static_cast<double>(below);
  return below > std::numeric_limits<std::int32_t>::max() ? free(real) : Number{real, above, below};
}

Number operator+(const Number& a, const Number& b) {
  if (a.is_free() || b.is_free() || !product_fits(a.numerator, b.denominator) ||
      !product_fits(b.numerator, a.denominator)) {
    return Number::free(a.value + b.value);
  }
  return Number::fraction(a.numerator * b.denominator + b.numerator * a.denominator,
                          a.denominator * b.denominator);
}

Number operator*(const Number& a, const Number& b) {
  if (a.is_free() || b.is_free() || !product_fits(a.numerator, b.numerator)) {
    return free_product(a.value * b.value, a.value == 0 || b.value == 0);
  }
  return Number::fraction(a.numerator * b.numerator, a.denominator * b.denominator);
}

Number operator/(const Number& a, const Number& b) {
  if (a.is_free() || b.is_free() || !product_fits(a.numerator, b.denominator) ||
      !product_fits(b.numerator, a.denominator)) {
    return free_product(a.value / b.value, a.value == 0);
  }
  return Number::fraction(a.numerator * b.denominator, a.denominator * b.numerator);
}

std::optional<Number> raise(const Number& base, const Number& exponent) {
  if (std::isunordered(base.value, exponent.value)) return std::nullopt;
  if (base.is_free() || exponent.is_free()) {
    const Number result = free_product(std::pow(base.value, exponent.value), base.value == 0);
    return std::isnan(result.value) ? std::nullopt : std::optional(result);
  }
  const auto above = whole_power(base.numerator, exponent);
  const auto below = whole_power(base.denominator, exponent);
  if (!above || !below) return std::nullopt;
  const Number result =
      exponent.value < 0 ? Number::fraction(*below, *above) : Number::fraction(*above, *below);
  return result.is_free() ? std::nullopt : std::optional(result);
}

}  // namespace lawsmith::algebra
