#include "formula.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::lsrf5 {
namespace {

/// Undoes the scaling of the target and the centring of the logarithms.
double unscaled_coefficient(const Term& term, const TrainingSet& set) {
  double level = std::log(std::abs(term.coefficient)) + std::log(set.unit());
  for (const Factor& factor : term.factors) {
    level -= factor.exponent * set.inputs()[factor.input].centre;
  }
  return std::copysign(std::exp(level), term.coefficient);
}

}  // namespace

std::optional<Expression> to_formula(const Network& network, const TrainingSet& set,
                                     const Language& language) {
  if (network.terms.empty() || network.error == Network::unfit) return std::nullopt;
  Expression formula;
  const auto apply = [&](Role role) { push_operation(formula, language.find(role).value(), 2); };
  for (Term term : network.terms) {
    const double coefficient = unscaled_coefficient(term, set);
    if (!std::isnormal(coefficient)) return std::nullopt;
    const bool is_first = formula.empty();
    formula.push_back(free_number(coefficient));
    std::ranges::sort(term.factors, {}, &Factor::input);
    for (const Factor& factor : term.factors) {
      const Input& input = set.inputs()[factor.input];
      formula.push_back(variable(input.column));
      if (!input.has_negative || factor.exponent != 1) {
        formula.push_back(input.has_negative ? exact_number(std::llround(factor.exponent))
                                             : free_number(factor.exponent));
        apply(Role::power);
      }
      apply(Role::product);
    }
    if (!is_first) apply(Role::sum);
  }
  if (network.has_intercept) {
    formula.push_back(free_number(network.intercept * set.unit()));
    apply(Role::sum);
  }
  const Lesson& lesson = set.lesson();
  return lesson.groups ? lesson.groups->restore(formula, lesson.offset) : formula;
}

}  // namespace lawsmith::lsrf5
