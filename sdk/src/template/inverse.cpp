#include "template/inverse.hpp"

#include <cmath>

namespace lawsmith {
namespace {

Expression reciprocal_of(double exponent) {
  const auto is_whole = [](double value) { return value == std::round(value); };
  if (is_whole(exponent) && exponent != 0) return {exact_number(1, std::llround(exponent))};
  return {is_whole(1 / exponent) ? exact_number(std::llround(1 / exponent))
                                 : free_number(1 / exponent)};
}

/// One argument of an operation, from its `value` and its `other` argument. Empty if there is none.
Expression undone(const Operator& record, bool is_first, ExpressionView value, ExpressionView other,
                  const Language& language) {
  const auto apply = [&](Role role, std::initializer_list<ExpressionView> arguments) {
    const auto id = language.find(role);
    for (const ExpressionView each : arguments) {
      if (each.empty()) return Expression{};
    }
    return id ? operation(*id, arguments) : Expression{};
  };
  switch (record.role) {
    case Role::sum:
      return apply(Role::difference, {value, other});
    case Role::difference:
      return is_first ? apply(Role::sum, {value, other}) : apply(Role::difference, {other, value});
    case Role::product:
      return apply(Role::quotient, {value, other});
    case Role::quotient:
      return is_first ? apply(Role::product, {value, other})
                      : apply(Role::quotient, {other, value});
    case Role::power:
      return is_first ? apply(Role::power,
                              {value, apply(Role::quotient, {Expression{exact_number(1)}, other})})
                      : apply(Role::quotient,
                              {apply(Role::logarithm, {value}), apply(Role::logarithm, {other})});
    case Role::fixed_power:
      return apply(Role::power, {value, reciprocal_of(record.facts.exponent)});
    case Role::negation:
      return apply(Role::negation, {value});
    case Role::exponential:
      return apply(Role::logarithm, {value});
    case Role::logarithm:
      return apply(Role::exponential, {value});
    default:
      return {};
  }
}

}  // namespace

std::optional<Expression> solved_for(ExpressionView formula, std::size_t unknown,
                                     ExpressionView target, const Language& language,
                                     const std::function<Expression(ExpressionView)>& rewrite) {
  Expression value(target.begin(), target.end());
  for (std::size_t root = formula.size() - 1; root != unknown;) {
    if (!has_inverse(language.role(formula[root]))) return std::nullopt;
    const std::size_t first = argument(formula, root, 0);
    const bool is_first = unknown <= first;
    const Expression other = formula[root].arity == 2
                                 ? rewrite(subtree(formula, is_first ? root - 1 : first))
                                 : Expression{};
    value = undone(language[formula[root].index], is_first, value, other, language);
    if (value.empty() || value.size() > max_nodes) return std::nullopt;
    root = is_first ? first : root - 1;
  }
  return value;
}

}  // namespace lawsmith
