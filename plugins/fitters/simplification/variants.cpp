#include "variants.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::simplification {
namespace {

bool is_additive(Role role) { return role == Role::sum || role == Role::difference; }

/// Collects free constants such that scaling them all scales the subtree. False if there are none.
bool find_coefficients(ExpressionView formula, std::size_t root, const Language& language,
                       std::vector<std::size_t>& found) {
  const std::size_t before = found.size();
  const auto in_argument = [&](std::size_t which) {
    return find_coefficients(formula, argument(formula, root, which), language, found);
  };
  const Role role = language.role(formula[root]);
  if (formula[root].is_free()) {
    found.push_back(root);
  } else if (is_additive(role)) {
    if (!in_argument(0) || !in_argument(1)) found.resize(before);
  } else if (role == Role::product) {
    if (!in_argument(0)) in_argument(1);
  } else if (role == Role::quotient || role == Role::negation) {
    in_argument(0);
  }
  return found.size() > before;
}

}  // namespace

std::vector<Expression> with_a_coefficient_outside(ExpressionView formula,
                                                   const Language& language) {
  std::vector<Expression> variants;
  const auto product = language.find(Role::product);
  for (std::size_t root = formula.size(); product && root-- > 0;) {
    if (!is_additive(language.role(formula[root]))) continue;
    const ExpressionView sum = subtree(formula, root);
    std::vector<std::size_t> coefficients;
    if (!find_coefficients(sum, sum.size() - 1, language, coefficients)) continue;

    const std::size_t smallest = std::ranges::min(
        coefficients, {}, [&](std::size_t node) { return std::abs(sum[node].number()); });
    const double outside = sum[smallest].number();
    if (outside == 0) continue;
    Expression inside(sum.begin(), sum.end());
    for (const std::size_t node : coefficients)
      inside[node] = free_number(sum[node].number() / outside);
    inside[smallest] = exact_number(1);
    splice(formula, root, operation(*product, {Expression{free_number(outside)}, inside}),
           variants.emplace_back());
  }
  return variants;
}

}  // namespace lawsmith::simplification
