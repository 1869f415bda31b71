#include <cmath>

#include "lawsmith/error.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/loss.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/text.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

Language language_with(const Plugin& plugin) {
  std::vector<Operator> known = bundled_operators();
  for (const Component& component : plugin.components()) {
    known.push_back(*std::static_pointer_cast<const Operator>(component.make({})));
  }
  return {known, {}, {"a", "b"}};
}

bool agree(double x, double y, double tolerance) {
  return x == y || std::abs(x - y) <= tolerance * (1 + std::abs(y));
}

/// Two positive inputs.
template <class T>
struct Grid {
  explicit Grid(std::size_t rows) : block{0, rows}, a(padded(rows)), b(padded(rows)) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      a[i] = static_cast<T>(1.3 + std::sin(i));
      b[i] = static_cast<T>(1.4 + std::cos(3 * i));
    }
  }
  Block block;
  Column<T> a;
  Column<T> b;
  std::array<const void*, 2> inputs{a.data(), b.data()};
};

/// Compares values with the formula written out, and each derivative with that of the copies of
/// its constant there, which are known by their value.
template <class T>
void check_like_expansion(const Expression& formula, const Language& language, double tolerance) {
  CAPTURE(print(formula, language), sizeof(T));
  const Expression full = expand(formula, language);
  Evaluator<T> defined(language);
  Evaluator<T> written(language);
  for (const std::size_t rows : {1, 100, 1000}) {
    const Grid<T> grid(rows);
    const T* expected = written.record(full, grid.inputs, grid.block);
    REQUIRE(
        std::equal(expected, expected + rows, defined.values(formula, grid.inputs, grid.block)));
    REQUIRE(
        std::equal(expected, expected + rows, defined.record(formula, grid.inputs, grid.block)));
    const auto by_node = written.derivatives(By::all_nodes);
    const T* const* found = defined.derivatives(By::free_constants).data();
    for (const Node& node : formula) {
      if (!node.is_free()) continue;
      for (std::size_t row = 0; row < rows; row += 37) {
        double sum = 0;
        for (std::size_t i = 0; i < full.size(); ++i) sum += full[i] == node ? by_node[i][row] : 0;
        REQUIRE(agree((*found)[row], sum, tolerance));
      }
      ++found;
    }
  }
}

Plugin traced_operators() {
  Plugin plugin;
  plugin.add_operator("softsign", [](auto x) { return x / (1 + abs(x)); });
  plugin.add_operator("mix", [](auto x, auto y, auto z) {
    const auto shared = tanh(x * y);
    return shared * shared + where(z > 1, shared, sin(z)) - Traced::call("softsign", {x + x});
  });
  plugin.add_operator("second", [](auto /*unused*/, auto y) { return cos(y) * sqrt(Traced(2)); });
  return plugin;
}

void add_random_call(Expression& nodes, int levels, const Language& language, Random& random) {
  if (levels == 0 || random.below(4) == 0) {
    const double unique = 0.3 + 0.0171 * static_cast<double>(nodes.size());
    nodes.push_back(random.below(2) == 0 ? variable(random.below(2)) : free_number(unique));
    return;
  }
  const std::array names = {"softsign", "mix", "second", "add", "mul"};
  const OperatorId id = language.find(names[random.below(names.size())]).value();
  for (std::size_t i = 0; i < language[id].arity; ++i) {
    add_random_call(nodes, levels - 1, language, random);
  }
  push_operation(nodes, id, language[id].arity);
}

}  // namespace

TEST_CASE("a traced operator has the values and derivatives of its formula written out") {
  const Language language = language_with(traced_operators());
  CHECK(expand(parse("softsign(b)", language), language) == parse("b/(1 + abs(b))", language));
  CHECK_FALSE(language[*language.find("mix")].facts.smooth);
  Random random{7};
  for (int trial = 0; trial < 100; ++trial) {
    Expression formula;
    add_random_call(formula, 3, language, random);
    check_like_expansion<double>(formula, language, 1e-12);
    check_like_expansion<float>(formula, language, 1e-4);
  }
}

TEST_CASE("a traced operator's kernels work outside the evaluator, also in place") {
  const Language language = language_with(traced_operators());
  const Operator& softsign = language[*language.find("softsign")];
  Column<double> x(2048, -3);
  Column<double> f(2048);
  const Column<double> factor(row_multiple, 8);
  const std::array<Operand, 3> operands{{{x.data(), ~0UL}, {f.data(), ~0UL}, {factor.data(), 0}}};
  softsign.precise.value(operands.data(), f.data(), f.size(), softsign.context.get());
  softsign.precise.partials[0](operands.data(), x.data(), x.size(), softsign.context.get());
  CHECK(f == Column<double>(2048, -0.75));
  CHECK(x == Column<double>(2048, 0.5));
}

TEST_CASE("a faulty traced function is refused") {
  Plugin plugin;
  const auto doubling = [](auto x) {
    for (int i = 0; i < 100; ++i) x += x;
    return x;
  };
  CHECK_THROWS_AS(plugin.add_operator("huge", doubling), InputError);
  plugin.add_operator("ping", [](auto x) { return Traced::call("pong", {x}); });
  CHECK_THROWS_AS(language_with(plugin), InputError);
  plugin.add_operator("pong", [](auto x) { return Traced::call("ping", {x}); });
  CHECK_THROWS_AS(language_with(plugin), InputError);
}

TEST_CASE("a function of doubles is an operator, with a given or a numerical derivative") {
  const auto j0 = [](double x) { return std::cyl_bessel_j(0, x); };
  const auto slope = [](double x) { return -std::cyl_bessel_j(1, x); };
  Plugin plugin;
  plugin.add_operator("given", with_derivatives(j0, slope));
  plugin.add_operator("numerical", j0, "A Bessel function", {.parity = Parity::even});
  plugin.add_operator("length", [](double x, double y) { return std::hypot(x, y); });
  const Language language = language_with(plugin);
  const Grid<double> grid(50);
  Evaluator<double> evaluator(language);
  const auto check = [&](const char* text, auto value, auto derivative, double tolerance) {
    CAPTURE(text);
    const Expression formula = parse(text, language);
    const double* values = evaluator.record(formula, grid.inputs, grid.block);
    const double* slopes = evaluator.derivatives(By::free_constants)[0];
    for (std::size_t row = 0; row < grid.block.count; ++row) {
      REQUIRE(values[row] == value(grid.a[row]));
      REQUIRE(agree(slopes[row], derivative(grid.a[row]), tolerance));
    }
  };
  check("given(a + 0.0)", j0, slope, 0);
  check("numerical(a + 0.0)", j0, slope, 1e-8);
  check(
      "length(a, 2.0)", [](double a) { return std::hypot(a, 2); },
      [](double a) { return 2 / std::hypot(a, 2); }, 1e-8);
  CHECK(std::isnan(evaluate(parse("given(-a)", language), language, grid.inputs, 1)[0]));
}

TEST_CASE("a loss from a function has exact slopes") {
  const auto check = [](auto function) {
    Plugin plugin;
    plugin.add_loss("own", function);
    const auto loss = std::static_pointer_cast<const Loss>(plugin.components()[0].make({}));
    for (const double at : {0.2, 0.45, 0.8}) {
      const std::array<double, 4> prediction{at - 1e-6, at + 1e-6, at, INFINITY};
      const std::array target{0.5, 0.5, 0.5, 0.5};
      std::array<double, 4> values{};
      std::array<double, 4> slopes{};
      loss->values({prediction, target}, values);
      loss->slopes({prediction, target}, slopes);
      CHECK(agree(slopes[2], (values[1] - values[0]) / 2e-6, 1e-7));
      CHECK(std::isnan(values[3]));
    }
  };
  check([](auto p, auto t) { return p < t ? abs(p - t) : min(square(p), cube(p) / t); });
  check([](auto p, auto t) { return pow(p, t) + pow(t, p) * sqrt(p) - cbrt(p) / exp(p); });
  check([](auto p, auto t) { return log(p) + log2(p) + log10(p) + log1p(p) + expm1(-p * t); });
  check([](auto p, auto) { return sin(p) + cos(p) + tan(p) + asin(p) - acos(p) + atan(p); });
  check([](auto p, auto) { return sinh(p) + cosh(p) + tanh(p) + asinh(p) + acosh(1 + p); });
  check(
      [](auto p, auto t) { return atanh(p) + erf(p) - erfc(p) + relu(p - t) + clamp(p, 0.3, t); });
}

}  // namespace lawsmith::test
