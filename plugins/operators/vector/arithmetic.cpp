#include <cmath>
#include <numbers>

#include "families.hpp"

namespace lawsmith::simd {
namespace {

/// x^count, by squaring.
template <class T>
Pack<T> whole_power(Pack<T> x, unsigned count) {
  Pack<T> result = (count & 1U) != 0 ? x : Pack<T>(1);
  while ((count >>= 1U) != 0) {
    x = x * x;
    if ((count & 1U) != 0) result = result * x;
  }
  return result;
}

/// x^y for a fraction y of at most `largest_fraction`. With x = m*2^e, the product y*e is taken
/// exactly, so exp(y*log(x)) loses no accuracy and needs none of the general pow's double-doubles.
constexpr double largest_fraction = 3;
Pack<double> fractional_power(Pack<double> x, double y) {
  using Doubles = Pack<double>;
  constexpr unsigned fraction_bits = 52;
  constexpr double rounder = 0x1.8p52;  // A sum with it has the other term in its lowest bits.
  const auto one = Doubles(1).bits();
  const auto scale = (x * std::numbers::sqrt2).bits() >> fraction_bits << fraction_bits;
  const Doubles mantissa = Doubles::from_bits(x.bits() - scale + one);
  const Doubles e =
      Doubles::from_bits((scale >> fraction_bits) + Doubles(rounder).bits()) - (rounder + 1023);
  const double short_y = static_cast<float>(y);
  const Doubles whole = e * short_y + rounder;
  const Doubles rest = (e * short_y - (whole - rounder)) + e * (y - short_y);
  const Doubles power = exp(mul_add(log(mantissa), y, rest * std::numbers::ln2)) *
                        Doubles::from_bits((whole.bits() << fraction_bits) + one);
  const auto extreme = (abs(x) < 0x1p-300) | (abs(x) > 0x1p300);
  return except_where(extreme, select(x > 0, power, not_a_number), [x, y] { return pow(x, y); });
}

/// Small constant exponents that are whole or half take a few products and at most one root.
template <class T>
void power_kernel(const Operand* arguments, void* result, std::size_t rows,
                  const void* /*context*/) {
  constexpr T most_halves = 16;  // Each product may add half an ulp of error.
  const T exponent = *static_cast<const T*>(arguments[1].data);
  const T halves = 2 * std::abs(exponent);
  const bool is_constant = arguments[1].mask == 0;
  const bool in_halves = halves == std::floor(halves);
  if constexpr (!Pack<T>::is_single) {
    if (is_constant && !in_halves && std::abs(exponent) <= largest_fraction) {
      map_rows<T, 1>(arguments, result, rows,
                     [=](auto x) { return fractional_power(x, exponent); });
      return;
    }
  }
  if (!is_constant || !in_halves || halves == 0 || halves > most_halves) {
    map_rows<T, 2>(arguments, result, rows, [](auto x, auto y) { return pow(x, y); });
    return;
  }
  const auto count = static_cast<unsigned>(halves);
  map_rows<T, 1>(arguments, result, rows, [count, exponent](Pack<T> x) {
    Pack<T> power = whole_power(x, count / 2);
    // As in std::pow, -0 and -infinity lose their sign.
    if (count % 2 != 0) power = abs(power * sqrt(select(x == -infinity, infinity, x)));
    return exponent < 0 ? 1 / power : power;
  });
}

/// y*x^(y-1), from the power itself unless that has overflowed or underflowed.
constexpr auto power_by_base = []<class T>(Pack<T> x, Pack<T> y, Pack<T> f) {
  const auto lost = (abs(f) < Pack<T>::Limits::min()) | (abs(f) == infinity);
  return select(y == 0, 0, y * except_where(lost, f / x, [x, y] { return pow(x, y - 1); }));
};

void add_power(Operators operators) {
  Operator power = with_kernels({.name = "pow",
                                 .help = "x^y; NaN for a negative x unless y is an integer",
                                 .role = Role::power,
                                 .facts = {.identity = 1}},
                                slope<0>, power_by_base, [](auto x, auto, auto f) {
                                  return select((x == 0) | (f == 0), 0, f * log(x));
                                });
  power.precise.value = power_kernel<double>;
  power.single.value = power_kernel<float>;
  operators.plugin.add_operator(std::move(power));
}

void add_fixed_powers(Operators operators) {
  operators.add(
      {.name = "inv",
       .help = "1/x",
       .role = Role::fixed_power,
       .facts = {.parity = Parity::odd, .exponent = -1, .undoes = "inv"}},
      [](auto x) { return 1 / x; }, [](auto, auto f) { return -f * f; });
  operators.add(
      {.name = "square",
       .help = "x^2",
       .role = Role::fixed_power,
       .facts = {.non_negative = true, .parity = Parity::even, .exponent = 2, .undoes = "sqrt"}},
      [](auto x) { return x * x; }, [](auto x, auto) { return x + x; });
  operators.add(
      {.name = "cube",
       .help = "x^3",
       .role = Role::fixed_power,
       .facts = {.parity = Parity::odd, .exponent = 3, .undoes = "cbrt"}},
      [](auto x) { return x * x * x; }, [](auto x, auto) { return 3 * x * x; });
  operators.add(
      {.name = "sqrt",
       .help = "The square root; NaN below 0",
       .role = Role::fixed_power,
       .facts = {.non_negative = true, .exponent = 0.5}},
      [](auto x) { return sqrt(x); }, [](auto, auto f) { return 0.5 / f; });
  operators.add(
      {.name = "cbrt",
       .help = "The real cube root, with the sign of x",
       .facts = {.parity = Parity::odd, .undoes = "cube"}},
      [](auto x) { return cbrt(x); }, [](auto, auto f) { return 1 / (3 * f * f); });
}

}  // namespace

void add_arithmetic(Operators operators) {
  operators.add(
      {.name = "add",
       .help = "x + y",
       .role = Role::sum,
       .facts = {.commutative = true, .associative = true, .identity = 0}},
      [](auto x, auto y) { return x + y; }, slope<1>, slope<1>);
  operators.add(
      {.name = "sub", .help = "x - y", .role = Role::difference, .facts = {.identity = 0}},
      [](auto x, auto y) { return x - y; }, slope<1>, slope<-1>);
  operators.add(
      {.name = "mul",
       .help = "x*y",
       .role = Role::product,
       .facts = {.commutative = true, .associative = true, .identity = 1}},
      [](auto x, auto y) { return x * y; }, [](auto, auto y, auto) { return y; },
      [](auto x, auto, auto) { return x; });
  operators.add(
      {.name = "div", .help = "x/y", .role = Role::quotient, .facts = {.identity = 1}},
      [](auto x, auto y) { return x / y; }, [](auto, auto y, auto) { return 1 / y; },
      [](auto, auto y, auto f) { return -f / y; });
  operators.add(
      {.name = "neg",
       .help = "-x",
       .role = Role::negation,
       .facts = {.parity = Parity::odd, .undoes = "neg"}},
      [](auto x) { return -x; }, slope<-1>);
  add_power(operators);
  add_fixed_powers(operators);
}

}  // namespace lawsmith::simd

LAWSMITH_VECTOR_PLUGIN(operators) {
  add_arithmetic(operators);
  add_transcendental(operators);
  add_piecewise(operators);
}
