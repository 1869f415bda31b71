#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/bundled.hpp"

namespace lawsmith::test {
namespace {

double modulo(double x, double y) {
  const double rest = std::fmod(x, y);
  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define OF(value)                                  \
  [](const Point& point) -> double {               \
    [[maybe_unused]] const auto [x, y, z] = point; \
    return value;                                  \
  }

const std::map<std::string, double (*)(const Point&)> definitions = {
    {"add", OF(x + y)},
    {"sub", OF(x - y)},
    {"mul", OF((x * y))},
    {"div", OF(x / y)},
    {"pow", OF(std::pow(x, y))},
    {"neg", OF(-x)},
    {"inv", OF(1 / x)},
    {"square", OF((x * x))},
    {"cube", OF(std::pow(x, 3))},
    {"sqrt", OF(std::sqrt(x))},
    {"cbrt", OF(std::cbrt(x))},
    {"abs", OF(std::abs(x))},
    {"sign", OF((x > 0) - (x < 0))},
    {"exp", OF(std::exp(x))},
    {"log", OF(std::log(x))},
    {"log2", OF(std::log2(x))},
    {"log10", OF(std::log10(x))},
    {"log1p", OF(std::log1p(x))},
    {"sin", OF(std::sin(x))},
    {"cos", OF(std::cos(x))},
    {"tan", OF(std::tan(x))},
    {"asin", OF(std::asin(x))},
    {"acos", OF(std::acos(x))},
    {"atan", OF(std::atan(x))},
    {"sinh", OF(std::sinh(x))},
    {"cosh", OF(std::cosh(x))},
    {"tanh", OF(std::tanh(x))},
    {"asinh", OF(std::asinh(x))},
    {"acosh", OF(std::acosh(x))},
    {"atanh", OF(std::atanh(x))},
    {"sinc", OF(x == 0 ? 1 : std::sin(x) / x)},
    {"erf", OF(std::erf(x))},
    {"erfc", OF(std::erfc(x))},
    {"gamma", OF(std::tgamma(x))},
    {"relu", OF(std::max(x, 0.0))},
    {"floor", OF(std::floor(x))},
    {"ceil", OF(std::ceil(x))},
    {"round", OF(std::nearbyint(x))},
    {"mod", OF(modulo(x, y))},
    {"min", OF(std::min(x, y))},
    {"max", OF(std::max(x, y))},
    {"less", OF(x < y)},
    {"less_equal", OF(x <= y)},
    {"greater", OF(x > y)},
    {"greater_equal", OF(x >= y)},
    {"equal", OF(x == y)},
    {"not_equal", OF(x != y)},
    {"and", OF(x > 0 && y > 0)},
    {"or", OF(x > 0 || y > 0)},
    {"where", OF(x > 0 ? y : z)},
    {"clamp", OF(std::min(std::max(x, y), z))}};

}  // namespace

double reference(const std::string& name, const Point& point) {
  for (std::size_t i = 0; i < language()[language().find(name).value()].arity; ++i) {
    if (std::isnan(point[i])) return point[i];
  }
  return definitions.at(name)(point);
}

double reference(ExpressionView formula, const Language& language, const Point& row) {
  const Node& root = formula.back();
  if (root.is_variable()) return row[root.index];
  if (root.is_constant()) return root.number();
  Point arguments{};
  for (std::size_t i = 0; i < root.arity; ++i) {
    arguments[i] =
        reference(subtree(formula, argument(formula, formula.size() - 1, i)), language, row);
  }
  return reference(language[root.index].name, arguments);
}

bool close(double actual, double expected, double relative, double absolute) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (std::isinf(expected)) return actual == expected;
  return std::abs(actual - expected) <= absolute + relative * std::abs(expected);
}

const Language& language() {
  static const Language all = make_language({"x", "y", "z"});
  return all;
}

Expression call(const std::string& name) {
  const OperatorId id = language().find(name).value();
  Expression formula;
  for (std::size_t i = 0; i < language()[id].arity; ++i) formula.push_back(variable(i));
  push_operation(formula, id, formula.size());
  return formula;
}

}  // namespace lawsmith::test
