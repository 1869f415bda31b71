#include "complex_numbers.hpp"
#include "lawsmith/value_family.hpp"

namespace lawsmith::complex {
namespace {

/// The library's division guards against overflow at every call, and takes several times as long.
Complex divide(Complex a, Complex b) {
  const double square = std::norm(b);
  return square > 1e-200 && square < 1e200 ? a * (std::conj(b) * (1 / square)) : a / b;
}

void add_arithmetic(ValueFamily<Complex>& family) {
  const Facts in_any_order{.commutative = true, .associative = true};
  family.add_operator({.name = "add", .help = "a + b", .role = Role::sum, .facts = in_any_order},
                      [](Complex a, Complex b) { return a + b; });
  family.add_operator({.name = "sub", .help = "a - b", .role = Role::difference},
                      [](Complex a, Complex b) { return a - b; });
  family.add_operator({.name = "mul", .help = "a*b", .role = Role::product, .facts = in_any_order},
                      [](Complex a, Complex b) { return a * b; });
  family.add_operator({.name = "div", .help = "a/b", .role = Role::quotient},
                      [](Complex a, Complex b) { return divide(a, b); });
  family.add_operator({.name = "pow", .help = "a^b, the principal value", .role = Role::power},
                      [](Complex a, Complex b) { return std::pow(a, b); });
  // Subtracting gives no negative zero, which would put sqrt(-1) on the far side of its cut.
  family.add_operator(
      {.name = "neg", .help = "-z", .role = Role::negation, .facts = {.undoes = "neg"}},
      [](Complex z) { return Complex() - z; });
  family.add_operator({.name = "square",
                       .help = "z^2",
                       .role = Role::fixed_power,
                       .facts = {.parity = Parity::even, .exponent = 2}},
                      [](Complex z) { return z * z; });
}

void add_functions(ValueFamily<Complex>& family) {
  const auto add = [&](const char* name, const char* help, auto function) {
    family.add_operator({.name = name, .help = help},
                        [function](Complex z) { return Complex(function(z)); });
  };
  add("sqrt", "The principal square root", [](Complex z) { return std::sqrt(z); });
  add("exp", "e^z", [](Complex z) { return std::exp(z); });
  add("log", "The principal logarithm", [](Complex z) { return std::log(z); });
  add("sin", "The sine", [](Complex z) { return std::sin(z); });
  add("cos", "The cosine", [](Complex z) { return std::cos(z); });
  add("tan", "The tangent", [](Complex z) { return std::tan(z); });
  add("sinh", "The hyperbolic sine", [](Complex z) { return std::sinh(z); });
  add("cosh", "The hyperbolic cosine", [](Complex z) { return std::cosh(z); });
  add("tanh", "The hyperbolic tangent", [](Complex z) { return std::tanh(z); });
  add("conj", "The conjugate", [](Complex z) { return Complex(z.real(), 0 - z.imag()); });
  add("abs", "The modulus", [](Complex z) { return std::abs(z); });
  add("arg", "The phase, from -pi to pi", [](Complex z) { return std::arg(z); });
  add("real", "The real part", [](Complex z) { return z.real(); });
  add("imag", "The imaginary part", [](Complex z) { return z.imag(); });
}

void add_losses(ValueFamily<Complex>& family) {
  family.add_loss("mse", "|prediction - target|^2", [](Complex prediction, Complex target) {
    return std::norm(prediction - target);
  });
  family.add_loss("mae", "|prediction - target|",
                  [](Complex prediction, Complex target) { return std::abs(prediction - target); });
  family.add_loss("relative", "|prediction - target|^2/|target|^2, for a target that is never 0",
                  [](Complex prediction, Complex target) {
                    return std::norm(prediction - target) / std::norm(target);
                  });
}

}  // namespace
}  // namespace lawsmith::complex

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith::complex;

  plugin.add<ComplexNumbers>("complex", "Complex numbers, written as 3+4i or 3+4j.");
  lawsmith::ValueFamily<Complex> family(plugin, "complex");
  add_arithmetic(family);
  add_functions(family);
  add_losses(family);
}
