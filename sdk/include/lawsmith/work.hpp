#pragma once

#include <cmath>

#include "lawsmith/language.hpp"

namespace lawsmith {

/// Estimates for Meter::work, in nanoseconds of a nominal core. `T` is the element type.

/// One pass of simple arithmetic over a column.
template <class T>
constexpr double pass_work(std::size_t rows) {
  return 4 + 0.006 * sizeof(T) * static_cast<double>(rows);
}

/// How many such passes an operator is worth.
constexpr double passes_for(Role role) {
  switch (role) {
    case Role::none:
    case Role::exponential:
    case Role::logarithm:
      return 9;
    case Role::power:
      return 26;
    case Role::quotient:
    case Role::fixed_power:
      return 3;
    default:
      return 1;
  }
}

/// Evaluating a formula once.
template <class T>
double evaluation_work(ExpressionView formula, const Language& language, std::size_t rows) {
  double passes = 0;
  for (std::size_t i = 1; i < formula.size(); ++i) {
    if (!formula[i].is_operation()) continue;
    const Role role = language[formula[i].index].role;
    // Whole and half powers take only products and a root.
    const bool is_quick = role == Role::power && formula[i - 1].is_exact() &&
                          std::fmod(formula[i - 1].number(), 0.5) == 0;
    passes += passes_for(is_quick ? Role::fixed_power : role);
  }
  return 5.0 * static_cast<double>(formula.size()) +
         passes * (pass_work<T>(rows) - pass_work<T>(0));
}

/// One call of the Simplifier.
constexpr double simplification_work(ExpressionView formula) {
  return 450 * static_cast<double>(formula.size());
}

}  // namespace lawsmith
