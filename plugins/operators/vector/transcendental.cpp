#include <numbers>

#include "families.hpp"

namespace lawsmith::simd {
namespace {

using std::numbers::pi;

/// Near 0 the two terms of the closed form cancel, so its Taylor series is used.
constexpr auto sinc_slope = [](auto x, auto f) {
  const auto series = polynomial(x * x, -1. / 3, 1. / 30, -1. / 840, 1. / 45360, -1. / 3991680);
  return select(abs(x) < 0.25, x * series, (cos(x) - f) / x);
};

/// The derivative of log(gamma(x)): reflected to the right, stepped up, then Stirling's series.
template <class T>
Pack<T> digamma(Pack<T> x) {
  constexpr int steps = 10;
  const auto reflected = x < 0.5;
  Pack<T> z = select(reflected, 1 - x, x);
  Pack<T> sum = select(reflected, pi / tan(pi * (x - round(x))), 0);
  for (int step = 0; step < steps; ++step, z = z + 1) sum = sum + 1 / z;
  const Pack<T> series =
      polynomial(1 / (z * z), 0, 1. / 12, -1. / 120, 1. / 252, -1. / 240, 1. / 132, -691. / 32760);
  return log(z) - 0.5 / z - series - sum;
}

void add_exponentials(Operators operators) {
  operators.add(
      {.name = "exp",
       .help = "e^x",
       .role = Role::exponential,
       .facts = {.non_negative = true, .undoes = "log"}},
      [](auto x) { return exp(x); }, [](auto, auto f) { return f; });
  operators.add(
      {.name = "log",
       .help = "The natural logarithm; NaN below 0",
       .role = Role::logarithm,
       .facts = {.undoes = "exp"}},
      [](auto x) { return log(x); }, [](auto x, auto) { return 1 / x; });
  operators.add(
      {.name = "log2", .help = "The logarithm to base 2; NaN below 0"},
      [](auto x) { return log2(x); }, [](auto x, auto) { return std::numbers::log2e / x; });
  operators.add(
      {.name = "log10", .help = "The logarithm to base 10; NaN below 0"},
      [](auto x) { return log10(x); }, [](auto x, auto) { return std::numbers::log10e / x; });
  operators.add(
      {.name = "log1p", .help = "log(1 + x), accurate near 0; NaN below -1"},
      [](auto x) { return log1p(x); }, [](auto x, auto) { return 1 / (1 + x); });
}

void add_trigonometric(Operators operators) {
  operators.add(
      {.name = "sin",
       .help = "The sine of x radians",
       .facts = {.parity = Parity::odd, .period = 2 * pi, .undoes = "asin", .quarter_turn = "cos"}},
      [](auto x) { return sin(x); }, [](auto x, auto) { return cos(x); });
  operators.add(
      {.name = "cos",
       .help = "The cosine of x radians",
       .facts = {.parity = Parity::even, .period = 2 * pi, .undoes = "acos"}},
      [](auto x) { return cos(x); }, [](auto x, auto) { return -sin(x); });
  operators.add(
      {.name = "tan",
       .help = "The tangent of x radians",
       .facts = {.parity = Parity::odd, .period = pi, .undoes = "atan"}},
      [](auto x) { return tan(x); }, [](auto, auto f) { return 1 + f * f; });
  operators.add(
      {.name = "asin",
       .help = "The inverse sine, from -pi/2 to pi/2; NaN outside [-1, 1]",
       .facts = {.parity = Parity::odd}},
      [](auto x) { return asin(x); }, [](auto x, auto) { return 1 / sqrt((1 - x) * (1 + x)); });
  operators.add(
      {.name = "acos",
       .help = "The inverse cosine, from 0 to pi; NaN outside [-1, 1]",
       .facts = {.non_negative = true}},
      [](auto x) { return acos(x); }, [](auto x, auto) { return -1 / sqrt((1 - x) * (1 + x)); });
  operators.add(
      {.name = "atan",
       .help = "The inverse tangent, from -pi/2 to pi/2",
       .facts = {.parity = Parity::odd}},
      [](auto x) { return atan(x); }, [](auto x, auto) { return 1 / (1 + x * x); });
  operators.add(
      {.name = "sinc", .help = "sin(x)/x, and 1 at 0", .facts = {.parity = Parity::even}},
      [](auto x) { return select(x == 0, 1, sin(x) / x); }, sinc_slope);
}

void add_hyperbolic(Operators operators) {
  operators.add(
      {.name = "sinh",
       .help = "(e^x - e^-x)/2",
       .facts = {.parity = Parity::odd, .undoes = "asinh"}},
      [](auto x) { return sinh(x); }, [](auto x, auto) { return cosh(x); });
  operators.add(
      {.name = "cosh",
       .help = "(e^x + e^-x)/2",
       .facts = {.non_negative = true, .parity = Parity::even, .undoes = "acosh"}},
      [](auto x) { return cosh(x); }, [](auto x, auto) { return sinh(x); });
  operators.add(
      {.name = "tanh",
       .help = "sinh(x)/cosh(x)",
       .facts = {.parity = Parity::odd, .undoes = "atanh"}},
      [](auto x) { return tanh(x); }, [](auto, auto f) { return (1 - f) * (1 + f); });
  operators.add(
      {.name = "asinh",
       .help = "The inverse of sinh",
       .facts = {.parity = Parity::odd, .undoes = "sinh"}},
      [](auto x) { return asinh(x); },
      [](auto x, auto) { return 1 / select(abs(x) > 1e9, abs(x), sqrt(1 + x * x)); });
  operators.add(
      {.name = "acosh",
       .help = "The inverse of cosh that is not negative; NaN below 1",
       .facts = {.non_negative = true}},
      [](auto x) { return acosh(x); },
      [](auto x, auto) { return 1 / (sqrt(x - 1) * sqrt(x + 1)); });
  operators.add(
      {.name = "atanh",
       .help = "The inverse of tanh; NaN outside [-1, 1]",
       .facts = {.parity = Parity::odd, .undoes = "tanh"}},
      [](auto x) { return atanh(x); }, [](auto x, auto) { return 1 / ((1 - x) * (1 + x)); });
}

void add_special(Operators operators) {
  constexpr double peak = 2 * std::numbers::inv_sqrtpi;
  operators.add(
      {.name = "erf",
       .help = "The error function: 2/sqrt(pi) times the integral of exp(-t^2) from 0 to x",
       .facts = {.parity = Parity::odd}},
      [](auto x) { return erf(x); }, [](auto x, auto) { return peak * exp(-x * x); });
  operators.add(
      {.name = "erfc",
       .help = "1 - erf(x), accurate for a large x",
       .facts = {.non_negative = true}},
      [](auto x) { return erfc(x); }, [](auto x, auto) { return -peak * exp(-x * x); });
  operators.add(
      {.name = "gamma",
       .help = "The gamma function, (x - 1)! at 1, 2, 3...; NaN at negative integers"},
      [](auto x) { return tgamma(x); }, [](auto x, auto f) { return f * digamma(x); });
}

}  // namespace

void add_transcendental(Operators operators) {
  add_exponentials(operators);
  add_trigonometric(operators);
  add_hyperbolic(operators);
  add_special(operators);
}

}  // namespace lawsmith::simd
