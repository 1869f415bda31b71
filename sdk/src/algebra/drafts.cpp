#include "algebra/drafts.hpp"

#include <algorithm>

namespace lawsmith::algebra {
namespace {

// What breaks a tie between drafts of equal complexity and size.
constexpr std::int64_t minus_penalty = 2;
constexpr std::int64_t divisor_minus_penalty = 3;
constexpr std::int64_t free_penalty = 16;

/// Larger powers are not spelled out as products and roots.
constexpr std::int64_t largest_stepped_power = 16;

std::int64_t node_cost(int complexity) {
  constexpr int heaviest = 1000;
  return (std::int64_t{std::clamp(complexity, 0, heaviest)} << 36U) + (std::int64_t{1} << 20U);
}

}  // namespace

Drafts::Drafts(const Language& language, const Complexity& complexity) : language_(language) {
  const auto weigh = [&](const Node& node) { return complexity.measure({&node, 1}, language); };
  const Node probe = free_number(2);
  free_cost_ = node_cost(weigh(probe)) + free_penalty;
  exact_cost_ = node_cost(weigh(exact_number(2)));
  for (std::size_t column = 0; column < language.variables().size(); ++column) {
    variable_costs_.push_back(node_cost(weigh(lawsmith::variable(column))));
  }
  for (OperatorId each = 0; language.allows(each); ++each) {
    const Operator& record = language[each];
    Expression formula(record.arity, probe);
    push_operation(formula, each, record.arity);
    operator_costs_.push_back(node_cost(complexity.measure(formula, language) -
                                        static_cast<int>(record.arity) * weigh(probe)));
    by_role_[static_cast<std::size_t>(record.role)] = language.find(record.role);
    if (record.role == Role::fixed_power) fixed_powers_.push_back(each);
  }
  const auto general = id(Role::power);
  power_is_cheap_ =
      general && operator_costs_[*general] + exact_cost_ <= 2 * std::ranges::min(operator_costs_);
  clear();
}

void Drafts::clear() {
  pieces_.clear();
  arguments_.clear();
  zero_ = leaf(exact_number(0), exact_cost_);
  one_ = {leaf(exact_number(1), exact_cost_), leaf(exact_number(-1), exact_cost_ + minus_penalty)};
}

Draft Drafts::leaf(const Node& node, std::int64_t cost) {
  pieces_.push_back({node, 0});
  return {cost, static_cast<std::uint32_t>(pieces_.size() - 1), 1};
}

Draft Drafts::variable(std::uint32_t column) {
  return leaf(lawsmith::variable(column), variable_costs_[column]);
}

Signed Drafts::constant(const Number& number, bool times_pi, bool divisor) {
  if (std::isnan(number.value)) return {};
  const auto write = [&](const Number& n) {
    const std::int64_t minus = divisor ? divisor_minus_penalty : minus_penalty;
    const std::int64_t penalty = n.value < 0 ? minus : 0;
    if (n.is_free()) return leaf(free_number(n.value), free_cost_ + penalty);
    return leaf(exact_number(n.numerator, n.denominator, times_pi), exact_cost_ + penalty);
  };
  return {write(number), write(-number)};
}

Draft Drafts::apply(std::optional<OperatorId> id, std::span<const Draft> arguments) {
  if (!id || !language_.allows(*id)) return {};
  Draft result{operator_costs_[*id], static_cast<std::uint32_t>(pieces_.size()), 1};
  for (const Draft& given : arguments) {
    result.nodes += given.nodes;
    if (!given.exists() || result.nodes > max_nodes) return {};
    result.cost += given.cost;
  }
  const Node node{NodeKind::operation, static_cast<std::uint8_t>(arguments.size()),
                  static_cast<std::uint16_t>(result.nodes), *id};
  pieces_.push_back({node, static_cast<std::uint32_t>(arguments_.size())});
  for (const Draft& given : arguments) arguments_.push_back(given.piece);
  return result;
}

Draft Drafts::negate(const Draft& a) {
  if (allows(Role::negation)) return apply(Role::negation, a);
  if (allows(Role::product)) return apply(Role::product, one_.minus, a);
  if (allows(Role::difference)) return apply(Role::difference, zero_, a);
  return apply(Role::quotient, a, one_.minus);
}

Signed Drafts::complete(const Signed& drafts) {
  const auto [plus, minus] = drafts;
  if (plus.cost < minus.cost) return {plus, cheaper(minus, negate(plus))};
  return {cheaper(plus, negate(minus)), minus};
}

Signed Drafts::combine(Role role, const Signed& a, const Signed& b) {
  const auto best = [&](const Signed& left) {
    return left.plus.cost + b.plus.cost <= left.minus.cost + b.minus.cost
               ? apply(role, left.plus, b.plus)
               : apply(role, left.minus, b.minus);
  };
  return {best(a), best(a.negated_if(true))};
}

Signed Drafts::divide(const Signed& a, const Signed& b) {
  return allows(Role::quotient) ? combine(Role::quotient, a, b) : multiply(a, invert(b));
}

Signed Drafts::invert(const Signed& a) {
  return cheaper(combine(Role::quotient, one_, a), power(a, Number::whole(-1)));
}

Signed Drafts::power(const Signed& base, const Number& exponent) {
  if (exponent.value == 1) return base;
  if (exponent.is_odd()) return complete({power(base.plus, exponent), power(base.minus, exponent)});
  return complete({power(exponent.is_even() ? base.either() : base.plus, exponent), {}});
}

Draft Drafts::power(const Draft& base, const Number& exponent) {
  Draft best;
  if (allows(Role::power)) {
    best = apply(Role::power, base, constant(exponent).plus);
    if (exponent.is_free()) return best;
  }
  for (const OperatorId fixed : fixed_powers_) {
    if (language_[fixed].facts.exponent == exponent.value) best = cheaper(apply(fixed, base), best);
  }
  if (power_is_cheap_ || !(std::abs(exponent.value) <= largest_stepped_power)) return best;
  const double scaled = exponent.value * largest_stepped_power;
  if (scaled != std::trunc(scaled) || scaled <= 0) return best;
  return cheaper(
      best, power_by_steps(base, Number::fraction(std::llround(scaled), largest_stepped_power)));
}

/// A positive power as products of fixed powers: x*sqrt(x), or square(square(x)).
Draft Drafts::power_by_steps(const Draft& base, const Number& exponent) {
  if (exponent.value == 1) return base;
  Draft best;
  for (const OperatorId fixed : fixed_powers_) {
    const double step = language_[fixed].facts.exponent;
    const bool whole = exponent.denominator == 1;
    const double count = whole ? step : 1 / step;
    const auto divided = static_cast<double>(whole ? exponent.numerator : exponent.denominator);
    if (count <= 1 || count != std::trunc(count) || std::fmod(divided, count) != 0) continue;
    const Number times = Number::whole(std::llround(count));
    if (!whole && exponent.numerator > largest_stepped_power) continue;
    best = cheaper(best,
                   apply(fixed, power_by_steps(base, whole ? exponent / times : exponent * times)));
  }
  if (exponent.value > 1 && (exponent.denominator > 1 || !best.exists())) {
    const Number last =
        exponent.denominator == 1
            ? Number{}
            : Number::fraction(exponent.numerator % exponent.denominator, exponent.denominator);
    const Draft first = power_by_steps(base, exponent + -last);
    best = cheaper(best, apply(Role::product, first, power_by_steps(base, last)));
  }
  return best;
}

void Drafts::emit(Expression& formula, std::uint32_t piece) const {
  const auto& [node, first_argument] = pieces_[piece];
  for (std::size_t i = 0; i < node.arity; ++i) emit(formula, arguments_[first_argument + i]);
  formula.push_back(node);
}

}  // namespace lawsmith::algebra
