#include <algorithm>

#include "algebra/algebra.hpp"

namespace lawsmith::algebra {
namespace {

/// Whether a form is neither a product nor a multiple of something else.
bool is_indivisible(Ref form) {
  return form->kind != Kind::product && (form->kind != Kind::sum || form->has_many_terms());
}

/// The one factor of a product with a positive coefficient, if its exponent is a number but not 1.
const Part* lone_power(const Algebra::Factors& all) {
  if (all.coefficient.value < 0 || all.list.size() != 1) return nullptr;
  const Part& factor = all.list.front();
  return factor.amount->is_number() && !factor.amount->equals(1) ? &factor : nullptr;
}

}  // namespace

Ref Algebra::power(Ref base, Ref exponent) {
  if (base->kind == Kind::e) return exponential(exponent);
  if (exponent->equals(0)) return store_.one();
  if (exponent->equals(1) || base->equals(1)) return base;
  if (const Ref folded = constant_power(base, exponent)) return folded;
  if (base->is_number()) return store_.factor({base, exponent});
  if (exponent->is_number() && exponent->constant) {
    return exponent->number.is_integer() ? integer_power(base, exponent)
                                         : fractional_power(base, exponent);
  }
  if (base->kind == Kind::product && base->parts.size() == 1 &&
      has_non_negative_base(base->parts[0])) {
    return power(base->parts[0].base, multiply(base->parts[0].amount, exponent));
  }
  return store_.factor({base, exponent});
}

/// Null unless the power is a number, or is better written with a whole base.
Ref Algebra::constant_power(Ref base, Ref exponent) {
  const bool numbers = base->is_number() && exponent->is_number();
  if (!base->constant || !exponent->constant) return nullptr;
  if (!numbers && !base->is_free() && !exponent->is_free()) return nullptr;
  if (const auto value = raise(base->number, exponent->number)) return store_.number(*value);
  if (!numbers || base->number.numerator != 1) return nullptr;
  return store_.factor({store_.number(Number::whole(base->number.denominator)), negate(exponent)});
}

Ref Algebra::integer_power(Ref base, Ref exponent) {
  const Number& degree = exponent->number;
  if (leads_with_minus(base)) {
    const Ref positive = power(negate(base), exponent);
    return degree.is_even() ? positive : negate(positive);
  }
  if (degree.is_even() && base->is_call_of(language_.find(Role::absolute_value))) {
    return power(base->parts[0].base, exponent);
  }
  if (is_indivisible(base)) return store_.factor({base, exponent});
  const auto [monomial, coefficient] = as_term(base);
  Factors all = no_factors();
  add_factors(all, power(coefficient, exponent));
  for (const Part& factor : factors(monomial)) {
    add_factors(all, power(factor.base, scale(factor.amount, degree)));
  }
  return product(all);
}

/// A factor that may be 0 leaves the root only if no other can be negative: sqrt(0*-1) is defined.
Ref Algebra::fractional_power(Ref base, Ref exponent) {
  const auto [monomial, coefficient] = as_term(base);
  const bool stays_whole = roots_ == Roots::kept && factors(monomial).size() > 1;
  if (is_indivisible(base) || stays_whole) return store_.factor({base, exponent});
  const Sign needed = base->sign == Sign::any ? Sign::positive : Sign::non_negative;
  Factors all = no_factors();
  Factors rest = no_factors(coefficient->number.sign());
  add_factors(all, power(store_.number(coefficient->number.magnitude()), exponent));
  for (const Part& factor : factors(monomial)) {
    if (has_non_negative_base(factor) && sign_of_factor(factor) >= needed) {
      add_factors(all, power(factor.base, scale(factor.amount, exponent->number)));
    } else {
      rest.list.push_back(factor);
    }
  }
  add_factors(all, root_of_rest(rest, exponent));
  return product(all);
}

/// A fractional power of factors whose bases may be negative.
Ref Algebra::root_of_rest(Factors& rest, Ref exponent) {
  if (const Part* factor = lone_power(rest)) {
    const Number degree = factor->amount->number * exponent->number;
    const auto absolute = language_.find_allowed(Role::absolute_value);
    if (factor->amount->number.is_odd() || degree.is_even()) return power(factor->base, degree);
    if (absolute && degree.is_odd()) return power(call(*absolute, factor->base), degree);
  }
  const Ref base = product(rest);
  return base == store_.one() ? base : store_.factor({base, exponent});
}

Ref Algebra::exponential(Ref argument) {
  if (argument->equals(0) && !argument->is_free()) return store_.one();
  const auto log = language_.find(Role::logarithm);
  const auto is_log = [&](const Part& factor) {
    return factor.base->is_call_of(log) && factor.amount == store_.one();
  };
  const bool any_power = language_.find_allowed(Role::power).has_value();

  Factors all = no_factors();
  PartList rest = store_.list();
  for (const Part& term : terms(argument)) {
    const Parts inside = factors(term.base);
    const auto found = std::ranges::find_if(inside, is_log);
    const bool small_power =
        inside.size() == 1 && (term.amount->number * Number::whole(2)).is_integer();
    if (found == inside.end() || !(any_power || small_power)) {
      rest.push_back(term);
      continue;
    }
    const Ref exponent = multiply(store_.term(term), reciprocal(found->base));
    add_factors(all, power(found->base->parts[0].base, exponent));
  }
  if (!rest.empty()) {
    const Ref exponent = rest.size() == terms(argument).size() ? argument : store_.sum(rest);
    const Ref folded = constant_power(store_.e(), exponent);
    add_factors(all, folded != nullptr ? folded : store_.factor({store_.e(), exponent}));
  }
  return product(all);
}

/// The argument is positive, so none of its factors is 0.
Ref Algebra::logarithm(OperatorId id, Ref argument) {
  if (is_indivisible(argument)) return fold(id, argument);
  const auto [monomial, coefficient] = as_term(argument);
  PartList list = store_.list();
  const auto add_log = [&](const Part& factor) {
    const bool natural = factor.base->kind == Kind::e;
    add_terms(list, natural ? factor.amount : multiply(factor.amount, logarithm(id, factor.base)));
  };
  if (!coefficient->number.is_unit()) {
    add_log({store_.number(coefficient->number.magnitude()), store_.one()});
  }
  Factors rest = no_factors(coefficient->number.sign());
  for (const Part& factor : factors(monomial)) {
    if (factor.amount->is_number() ? has_non_negative_base(factor)
                                   : factor.base->sign == Sign::positive) {
      add_log(factor);
    } else {
      rest.list.push_back(factor);
    }
  }
  const Part* lone = lone_power(rest);
  if (lone != nullptr && lone->amount->number.is_odd()) {
    add_log(*lone);
  } else {
    add_terms(list, fold(id, product(rest)));
  }
  return sum(list);
}

}  // namespace lawsmith::algebra
