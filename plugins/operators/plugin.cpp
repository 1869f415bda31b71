#include <cmath>
#include <numbers>

#include "lawsmith/operator.hpp"

namespace lawsmith {
namespace {

template <class T, std::size_t arity, bool partial, class F>
void loop(const Operand* in, void* result, std::size_t rows, const void* /*context*/) {
  for (std::size_t i = 0; i < rows; ++i) {
    const auto at = [&](std::size_t k) {
      return static_cast<const T*>(in[k].data)[i & in[k].mask];
    };
    auto value = static_cast<T>(F{}(at(0), at(arity - 1), partial ? at(arity) : 0));
    if (partial) value = value == 0 || at(arity + 1) == 0 ? 0 : value * at(arity + 1);
    static_cast<T*>(result)[i] = value;
  }
}

template <class F, class... P>
void add(Plugin& plugin, const char* name, Role role, Facts facts, F /*f*/, P... /*partials*/) {
  constexpr std::size_t n = sizeof...(P);
  plugin.add_operator({name,
                       name,
                       n,
                       role,
                       std::move(facts),
                       {loop<double, n, false, F>, {loop<double, n, true, P>...}},
                       {loop<float, n, false, F>, {loop<float, n, true, P>...}}});
}

}  // namespace
}  // namespace lawsmith

#define F(body)                                                                                   \
  []([[maybe_unused]] double x, [[maybe_unused]] double y, [[maybe_unused]] double f) -> double { \
    return body;                                                                                  \
  }

LAWSMITH_PLUGIN(p) {
  using namespace lawsmith;
  using enum Role;
  constexpr double turn = 2 * std::numbers::pi;
  add(p, "add", sum, {.commutative = true, .associative = true, .identity = 0}, F(x + y), F(1),
      F(1));
  add(p, "sub", difference, {.identity = 0}, F(x - y), F(1), F(-1));
  add(p, "mul", product, {.commutative = true, .associative = true, .identity = 1}, F(x * y), F(y),
      F(x));
  add(p, "div", quotient, {.identity = 1}, F(x / y), F(1 / y), F(-f / y));
  add(p, "pow", power, {.identity = 1}, F(std::isunordered(x, y) ? NAN : std::pow(x, y)),
      F(y == 0 ? 0 : y * std::pow(x, y - 1)), F(x == 0 ? 0 : f * std::log(x)));
  add(p, "neg", negation, {.parity = Parity::odd, .undoes = "neg"}, F(-x), F(-1));
  add(p, "inv", fixed_power, {.parity = Parity::odd, .exponent = -1, .undoes = "inv"}, F(1 / x),
      F(-f * f));
  add(p, "square", fixed_power,
      {.non_negative = true, .parity = Parity::even, .exponent = 2, .undoes = "sqrt"}, F(x * x),
      F(2 * x));
  add(p, "cube", fixed_power, {.parity = Parity::odd, .exponent = 3}, F(x * x * x), F(3 * x * x));
  add(p, "sqrt", fixed_power, {.non_negative = true, .exponent = 0.5}, F(std::sqrt(x)), F(0.5 / f));
  add(p, "abs", absolute_value, {.idempotent = true, .non_negative = true, .parity = Parity::even},
      F(std::abs(x)), F((x > 0) - (x < 0)));
  add(p, "exp", exponential, {.non_negative = true, .undoes = "log"}, F(std::exp(x)), F(f));
  add(p, "log", logarithm, {.undoes = "exp"}, F(std::log(x)), F(1 / x));
  add(p, "sin", none, {.parity = Parity::odd, .period = turn, .quarter_turn = "cos"},
      F(std::sin(x)), F(std::cos(x)));
  add(p, "cos", none, {.parity = Parity::even, .period = turn}, F(std::cos(x)), F(-std::sin(x)));
}
