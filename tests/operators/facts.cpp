#include <cmath>

#include "lawsmith/evaluator.hpp"
#include "reference.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

constexpr std::size_t samples = 200;

std::vector<double> values_of(ExpressionView formula) {
  static const Table<double> table([] {
    Random random{4};
    const auto draw = [&] {
      return random.chance(0.3) ? std::round(4 * random.normal()) / 2 : 2 * random.normal();
    };
    std::vector<Point> points(samples);
    for (Point& point : points) point = {draw(), draw(), draw()};
    return points;
  }());
  return evaluate(formula, language(), table.inputs(), samples);
}

/// The two sides agree wherever the left one is finite.
void check_same(ExpressionView left, ExpressionView right) {
  const std::vector<double> actual = values_of(left);
  const std::vector<double> expected = values_of(right);
  std::size_t compared = 0;
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < samples; ++row) {
    if (!std::isfinite(actual[row])) continue;
    ++compared;
    wrong += close(actual[row], expected[row], 1e-9, 1e-9) ? 0 : 1;
  }
  CHECK(compared > samples / 5);
  CHECK(wrong == 0);
}

template <class... Arguments>
Expression apply(const std::string& name, Arguments... arguments) {
  return operation(language().find(name).value(), {arguments...});
}

Expression number(double value) { return {free_number(value)}; }

}  // namespace

TEST_CASE("Declared facts hold") {
  const Expression x = {variable(0)};
  const Expression y = {variable(1)};
  const Expression z = {variable(2)};
  for (const Operator& record : language().known()) {
    INFO(record.name);
    const Facts& facts = record.facts;
    const auto f = [&](auto... arguments) { return test::apply(record.name, arguments...); };
    const auto shifted = [&](double shift) { return f(test::apply("add", x, number(shift))); };
    const Expression minus_x = test::apply("neg", x);
    CHECK(!record.help.empty());
    if (facts.commutative) check_same(f(x, y), f(y, x));
    if (facts.associative) check_same(f(f(x, y), z), f(x, f(y, z)));
    if (facts.idempotent && record.arity == 1) check_same(f(f(x)), f(x));
    if (facts.idempotent && record.arity == 2) check_same(f(x, x), x);
    if (facts.non_negative) check_same(call(record.name), test::apply("abs", call(record.name)));
    if (facts.parity == Parity::even) check_same(f(minus_x), f(x));
    if (facts.parity == Parity::odd) check_same(f(minus_x), test::apply("neg", f(x)));
    if (facts.identity) check_same(f(x, number(*facts.identity)), x);
    if (facts.period != 0) check_same(shifted(facts.period), f(x));
    if (!facts.undoes.empty()) check_same(f(test::apply(facts.undoes, x)), x);
    if (!facts.quarter_turn.empty())
      check_same(shifted(facts.period / 4), test::apply(facts.quarter_turn, x));
    if (record.role == Role::fixed_power) {
      const Expression power = test::apply("pow", x, number(facts.exponent));
      check_same(f(x), power);
      check_same(power, f(x));
    }
  }
}

TEST_CASE("Each role is played by the operator that it describes") {
  using enum Role;
  const std::vector<std::pair<Role, std::string>> cast = {
      {sum, "add"},         {difference, "sub"}, {product, "mul"},
      {quotient, "div"},    {power, "pow"},      {negation, "neg"},
      {exponential, "exp"}, {logarithm, "log"},  {absolute_value, "abs"}};
  for (const auto& [role, name] : cast) {
    for (const Operator& record : language().known())
      CHECK((record.role == role) == (record.name == name));
  }
}

}  // namespace lawsmith::test
