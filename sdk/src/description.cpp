#include "lawsmith/description.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numeric/decimal.hpp"

namespace lawsmith {
namespace {

constexpr double variable_length = 0.7;  // Plus the choice of column.
constexpr double constant_length = 1.5;  // Plus the value.
constexpr double root_two_pi = 2.5066282746310002;

/// Laws are mostly products and quotients, then sums and small powers, and seldom anything else.
double operator_length(const Operator& record, const Language& language) {
  switch (record.role) {
    case Role::product:
      return 1.0;
    case Role::quotient:
      return 1.2;
    case Role::sum:
    case Role::difference:
      return 1.8;
    case Role::negation:
      return 1.0;
    case Role::power:
      return 1.2;
    case Role::fixed_power:
      return 2.2;
    case Role::exponential:
      return 4.0;
    default:
      return 2.5 + std::log(static_cast<double>(language.allowed().size()));
  }
}

/// What a free constant costs before its first digit.
double free_base_length(Use use) { return use == Use::exponent ? 4.6 : 3.2; }

double digits_length(double value, double relative_error) {
  const double needed = 0.5 * std::log1p(1 / std::pow(root_two_pi * relative_error, 2));
  return std::min(needed, std::numbers::ln10 * shortest_decimal(value).digits);
}

}  // namespace

Use use_of(ExpressionView formula, std::size_t node, const Language& language) {
  const auto parent = parent_of(formula, node);
  if (!parent) return Use::whole;
  switch (language.role(formula[*parent])) {
    case Role::power:
      return parent == node + 1 ? Use::exponent : Use::other;
    case Role::product:
    case Role::quotient:
      return Use::factor;
    case Role::sum:
    case Role::difference:
      return Use::addend;
    default:
      return Use::other;
  }
}

double exact_length(const ExactNumber& number, Use use) {
  const double numerator = std::log(std::max(1.0, std::abs(static_cast<double>(number.numerator))));
  const double denominator = std::log(number.denominator);
  const double sign = number.numerator < 0 ? 0.4 : 0;
  if (use == Use::exponent)
    return sign + 0.8 + 1.2 * numerator + 1.4 * denominator + 6 * number.pi_power;
  // Pi nearly always comes doubled or quadrupled.
  if (number.pi_power != 0)
    return sign + 2.4 + 1.6 * std::abs(numerator - std::numbers::ln2) + 2.4 * denominator;
  const double mixed = numerator > 0 && denominator > 0 ? 0.8 : 0;
  const double as_fraction = sign + mixed + 0.3 + 2.5 * numerator + 2.5 * denominator;
  if (number.denominator > 1) return as_fraction;
  // A large integer costs no more than the same digits would as a decimal.
  return std::min(as_fraction, free_length(number.value, 0, use));
}

double prior_width(double value, Use use) {
  return use == Use::exponent ? std::max(1.0, std::abs(value)) : std::abs(value);
}

double free_length(double value, double error, Use use) {
  return free_base_length(use) +
         (value == 0 ? 0 : digits_length(value, error / prior_width(value, use)));
}

double structure_length(ExpressionView formula, const Language& language) {
  const double column_choice =
      std::log(std::max<double>(1, static_cast<double>(language.variables().size())));
  double length = 0;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    if (node.is_operation()) {
      length += operator_length(language[node.index], language);
    } else if (node.is_variable()) {
      length += variable_length + column_choice;
    } else {
      const Use use = use_of(formula, i, language);
      const bool is_number = node.is_exact() && language.is_real();
      length += constant_length + (is_number ? exact_length(node.constant.as<ExactNumber>(), use)
                                             : free_base_length(use));
    }
  }
  return length;
}

double formula_length(ExpressionView formula, const Language& language,
                      std::span<const double> information) {
  double length = structure_length(formula, language);
  const std::size_t n = count_free_constants(formula);
  // Each constant is written to the precision that it has while the earlier ones are still free,
  // so that constants which the data cannot tell apart are not paid for twice.
  std::vector<double> rest(information.begin(), information.end());
  std::size_t i = 0;
  for (const Node& node : formula) {
    if (!node.is_free()) continue;
    const double pivot = std::max(rest[i * n + i], 1e-14 * information[i * n + i]);
    length += digits_length(node.number(), 1 / std::sqrt(pivot));
    for (std::size_t j = i + 1; j < n; ++j) {
      const double factor = rest[i * n + j] / (pivot + 1);
      for (std::size_t k = j; k < n; ++k) rest[j * n + k] -= factor * rest[i * n + k];
    }
    ++i;
  }
  return length;
}

}  // namespace lawsmith
