#include "lawsmith/description.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>
#include <numbers>
#include <utility>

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
      return 1.8;
    case Role::exponential:
    case Role::logarithm:
      return 3.8;
    default:
      return (record.facts.period > 0 ? 2.7 : 3.5) +
             std::log(static_cast<double>(language.allowed().size()));
  }
}

/// What a free constant costs before its first digit.
double free_base_length(double value, Use use) {
  if (use != Use::exponent) return 3;
  // A tiny exponent imitates a logarithm, and a huge one an exponential.
  const double size = std::max(std::abs(value), 1e-3);
  return 3.6 + 2.5 * std::max({0.0, std::log(0.2 / size), std::log(size / 5)});
}

double exponent_denominator_length(const ExactNumber& number) {
  return 1.4 * std::log(number.denominator);
}

double digits_length(double value, double relative_error) {
  const double needed = 0.5 * std::log1p(1 / std::pow(root_two_pi * relative_error, 2));
  return std::min(needed, std::numbers::ln10 * shortest_decimal(value).digits);
}

/// Adds up a formula's nodes. What it has used once is cheaper the next time, since a law keeps to
/// one style: empirical ones have many coefficients, and physical ones repeat their groups.
class StructureCode {
 public:
  StructureCode(ExpressionView formula, const Language& language)
      : formula_(formula),
        language_(language),
        column_choice_(std::log(std::max(1.0, static_cast<double>(language.variables().size())))) {}

  double length() {
    const double nodes = of_subtree(formula_.size() - 1).length;
    // Where constants carry units, it is a coincidence if two terms need none to be added.
    constexpr double coincidence = 1.5;
    return nodes + (coefficients_ > 0 ? coincidence * static_cast<double>(bare_uses_) : 0);
  }

 private:
  struct Part {
    double length = 0;
    bool has_coefficient = false;  ///< Whether a free constant can give it any unit.
  };

  Part of_subtree(std::size_t root) {
    const Node& node = formula_[root];
    if (node.is_variable()) return {variable_length + column_choice_};
    if (node.is_constant()) return {constant_length + of_constant(root), node.is_free()};

    double length = operator_length(language_[node.index], language_);
    Part first;
    Part last;
    for (std::size_t i = 0; i < node.arity; ++i) {
      last = of_subtree(argument(formula_, root, i));
      if (i == 0) first = last;
      length += last.length;
    }
    if (needs_matching_units(root) && !first.has_coefficient && !last.has_coefficient) ++bare_uses_;
    // The order of a sum's terms says nothing, and the k-th has k places to go.
    if (is_additive(root))
      length -= std::min(1.2, std::log(0.5 * static_cast<double>(terms_of(root))));
    if (is_repeat(root)) {
      const auto constants = static_cast<double>(count_free_constants(subtree(formula_, root)));
      length = std::min(length, 2.5 + std::log(static_cast<double>(root)) + constants);
    }
    return {length, has_coefficient(root, first, last)};
  }

  double of_constant(std::size_t node) {
    if (!language_.is_real()) return free_base_length(1, Use::other);
    const Use use = use_of(formula_, node, language_);
    if (formula_[node].is_free()) {
      constexpr std::array<double, 3> discounts = {0, 0.8, 2};
      const double discount =
          use == Use::exponent ? 0 : discounts[std::min(coefficients_++, discounts.size() - 1)];
      return free_base_length(formula_[node].number(), use) - discount;
    }
    const auto number = formula_[node].constant.as<ExactNumber>();
    double length = exact_length(number, use);
    if (use != Use::exponent) return length - (is_one_beside_a_group(node) ? 1 : 0);
    // Few laws have an exponent such as 5/7, but one that does may well have several.
    constexpr double first_unusual_exponent = 4.5;
    if (is_unusual_exponent(number) && !std::exchange(has_unusual_exponent_, true))
      length += first_unusual_exponent;
    // A denominator is paid for once, as it would be under one root. Otherwise a needless term
    // inside such a root would pay for itself by keeping the root from being multiplied out.
    const auto below = static_cast<std::size_t>(number.denominator);
    if (below >= denominators_.size()) return length;
    if (denominators_[below])
      length -= exponent_denominator_length(number) + (below > 2 ? constant_length : 0);
    denominators_.set(below);
    return length;
  }

  [[nodiscard]] bool is_additive(std::size_t node) const {
    const Role role = language_.role(formula_[node]);
    return role == Role::sum || role == Role::difference;
  }

  /// As in 1 - v^2/c^2: the commonest constant of all, inside a formula and beside a pure number.
  [[nodiscard]] bool is_one_beside_a_group(std::size_t node) const {
    const auto sum = parent_of(formula_, node);
    return formula_[node].number() == 1 && sum && is_additive(*sum) && formula_[*sum].size > 3 &&
           *sum + 1 < formula_.size();
  }

  [[nodiscard]] bool has_coefficient(std::size_t node, Part first, Part last) const {
    const Role role = language_.role(formula_[node]);
    if (role == Role::none || role == Role::exponential) return false;
    if (is_additive(node)) return first.has_coefficient && last.has_coefficient;
    return first.has_coefficient ||
           ((role == Role::product || role == Role::quotient) && last.has_coefficient);
  }

  [[nodiscard]] bool needs_matching_units(std::size_t node) const {
    const Operator& record = language_[formula_[node].index];
    const bool needs_pure_number = record.arity == 1 && record.facts.period == 0 &&
                                   (record.role == Role::none || record.role == Role::exponential);
    return needs_pure_number || is_additive(node);
  }

  /// Counted along the left spine, up to where more no longer matter.
  [[nodiscard]] std::size_t terms_of(std::size_t node) const {
    std::size_t terms = 1;
    for (; terms < 8 && is_additive(node); node = argument(formula_, node, 0)) ++terms;
    return terms;
  }

  /// Whether a subtree of several inputs has the shape of one that ends shortly before it.
  [[nodiscard]] bool is_repeat(std::size_t root) const {
    constexpr std::size_t reach = 64;
    const ExpressionView part = subtree(formula_, root);
    const auto alike = [](const Node& a, const Node& b) {
      return a == b || (a.is_free() && b.is_free());
    };
    for (std::size_t back = part.size(); back <= std::min(root, reach); ++back) {
      if (formula_[root - back] == part.back() &&
          std::ranges::equal(subtree(formula_, root - back), part, alike)) {
        return std::ranges::count_if(part, &Node::is_variable) > 1;
      }
    }
    return false;
  }

  ExpressionView formula_;
  const Language& language_;
  double column_choice_;
  std::size_t coefficients_ = 0;
  std::size_t bare_uses_ = 0;
  bool has_unusual_exponent_ = false;
  std::bitset<16> denominators_;
};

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
  return free_base_length(value, use) +
         (value == 0 ? 0 : digits_length(value, error / prior_width(value, use)));
}

double structure_length(ExpressionView formula, const Language& language) {
  return StructureCode(formula, language).length();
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
