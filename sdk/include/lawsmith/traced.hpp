#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/expression.hpp"

namespace lawsmith {

/// The most nodes of a definition, once the definitions that it uses are written out in it.
inline constexpr std::size_t max_definition_nodes = 2'000;

/// An operator as a formula of other operators. Its constants are never fitted.
struct Definition {
  Expression body;                     ///< Variable `i` is the operator's argument `i`.
  std::vector<std::string> operators;  ///< An operation's index is a position in this list.
};

/// What a generic function gets in place of a number, to record what it does with it. It has no
/// value to branch on: write `where(x > 0, a, b)`. Call the functions below without `std::`.
class Traced {
 public:
  Traced(double number);  // NOLINT(google-explicit-constructor): `1 + x` must work.
  static Traced argument(std::size_t which);
  /// Any loaded operator, by name. Throws InputError past `max_definition_nodes`.
  static Traced call(std::string_view name, std::initializer_list<Traced> arguments);

  [[nodiscard]] const Definition& definition() const { return definition_; }

  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define LAWSMITH_UNARY(function, name) \
  friend Traced function(const Traced& x) { return call(name, {x}); }
#define LAWSMITH_BINARY(function, name) \
  friend Traced function(const Traced& x, const Traced& y) { return call(name, {x, y}); }
  // NOLINTEND(bugprone-macro-parentheses)
  LAWSMITH_BINARY(operator+, "add")
  LAWSMITH_BINARY(operator-, "sub")
  LAWSMITH_BINARY(operator*, "mul")
  LAWSMITH_BINARY(operator/, "div")
  LAWSMITH_BINARY(operator<, "less")
  LAWSMITH_BINARY(operator<=, "less_equal")
  LAWSMITH_BINARY(operator>, "greater")
  LAWSMITH_BINARY(operator>=, "greater_equal")
  LAWSMITH_BINARY(operator==, "equal")
  LAWSMITH_BINARY(operator!=, "not_equal")
  LAWSMITH_BINARY(operator&&, "and")
  LAWSMITH_BINARY(operator||, "or")
  LAWSMITH_BINARY(pow, "pow")
  LAWSMITH_BINARY(min, "min")
  LAWSMITH_BINARY(max, "max")
  LAWSMITH_BINARY(mod, "mod")
  LAWSMITH_UNARY(operator-, "neg")
  LAWSMITH_UNARY(tgamma, "gamma")
  LAWSMITH_UNARY(abs, "abs")
  LAWSMITH_UNARY(sign, "sign")
  LAWSMITH_UNARY(relu, "relu")
  LAWSMITH_UNARY(floor, "floor")
  LAWSMITH_UNARY(ceil, "ceil")
  LAWSMITH_UNARY(round, "round")
  LAWSMITH_UNARY(square, "square")
  LAWSMITH_UNARY(cube, "cube")
  LAWSMITH_UNARY(sqrt, "sqrt")
  LAWSMITH_UNARY(cbrt, "cbrt")
  LAWSMITH_UNARY(exp, "exp")
  LAWSMITH_UNARY(log, "log")
  LAWSMITH_UNARY(log2, "log2")
  LAWSMITH_UNARY(log10, "log10")
  LAWSMITH_UNARY(log1p, "log1p")
  LAWSMITH_UNARY(sin, "sin")
  LAWSMITH_UNARY(cos, "cos")
  LAWSMITH_UNARY(tan, "tan")
  LAWSMITH_UNARY(asin, "asin")
  LAWSMITH_UNARY(acos, "acos")
  LAWSMITH_UNARY(atan, "atan")
  LAWSMITH_UNARY(sinc, "sinc")
  LAWSMITH_UNARY(sinh, "sinh")
  LAWSMITH_UNARY(cosh, "cosh")
  LAWSMITH_UNARY(tanh, "tanh")
  LAWSMITH_UNARY(asinh, "asinh")
  LAWSMITH_UNARY(acosh, "acosh")
  LAWSMITH_UNARY(atanh, "atanh")
  LAWSMITH_UNARY(erf, "erf")
  LAWSMITH_UNARY(erfc, "erfc")
#undef LAWSMITH_UNARY
#undef LAWSMITH_BINARY

  friend Traced where(const Traced& test, const Traced& yes, const Traced& no) {
    return call("where", {test, yes, no});
  }
  friend Traced clamp(const Traced& x, const Traced& low, const Traced& high) {
    return call("clamp", {x, low, high});
  }
  Traced& operator+=(const Traced& other) { return *this = *this + other; }
  Traced& operator-=(const Traced& other) { return *this = *this - other; }
  Traced& operator*=(const Traced& other) { return *this = *this * other; }
  Traced& operator/=(const Traced& other) { return *this = *this / other; }

 private:
  Traced() = default;

  Definition definition_;
};

}  // namespace lawsmith
