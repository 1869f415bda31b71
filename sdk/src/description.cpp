#include "lawsmith/description.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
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
double free_base_length(Use use) { return use == Use::exponent ? 3.6 : 3.0; }

double exponent_denominator_length(const ExactNumber& number) {
  return 1.4 * std::log(number.denominator);
}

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

bool is_unusual_exponent(const ExactNumber& number) {
  return number.denominator > 5 || std::abs(number.numerator) > 9;
}

double exact_length(const ExactNumber& number, Use use) {
  const double numerator = std::log(std::max(1.0, std::abs(static_cast<double>(number.numerator))));
  const double denominator = std::log(number.denominator);
  const double sign = number.numerator < 0 ? 0.4 : 0;
  if (use == Use::exponent) {
    const double two_digits = std::abs(number.numerator) > 9 ? 1.5 : 0;
    return sign + 0.7 + 1.3 * numerator + exponent_denominator_length(number) + two_digits +
           6 * number.pi_power;
  }
  if (number.pi_power != 0) {
    // Pi nearly always comes doubled or quadrupled, and seldom as an addend.
    const double odd_factor =
        std::has_single_bit(static_cast<std::uint64_t>(std::abs(number.numerator))) ? 0 : 1;
    return sign + (use == Use::factor ? 3.6 : 6) + 1.5 * std::abs(numerator - std::numbers::ln2) +
           odd_factor + 2.5 * denominator;
  }
  const int terms_beyond_one = (numerator > 0 ? 1 : 0) + (denominator > 0 ? 1 : 0);
  const double as_fraction = sign + 0.2 + 0.9 * terms_beyond_one + 2.5 * (numerator + denominator);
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
  bool has_unusual_exponent = false;
  std::bitset<16> denominators;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    if (node.is_operation()) {
      length += operator_length(language[node.index], language);
    } else if (node.is_variable()) {
      length += variable_length + column_choice;
    } else {
      const Use use = use_of(formula, i, language);
      const bool is_number = node.is_exact() && language.is_real();
      if (is_number && use == Use::exponent) {
        const auto exponent = node.constant.as<ExactNumber>();
        has_unusual_exponent |= is_unusual_exponent(exponent);
        // A denominator is paid for once, as it would be under one root.
        const auto below = static_cast<std::size_t>(exponent.denominator);
        if (below < denominators.size()) {
          if (denominators[below]) length -= exponent_denominator_length(exponent);
          denominators.set(below);
        }
      }
      length += constant_length + (is_number ? exact_length(node.constant.as<ExactNumber>(), use)
                                             : free_base_length(use));
    }
  }
  // Few laws have an exponent such as 5/7, but one that does may well have several.
  constexpr double first_unusual_exponent = 4.5;
  return length + (has_unusual_exponent ? first_unusual_exponent : 0);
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
