#include "algebra/variants.hpp"

#include <algorithm>

namespace lawsmith::algebra {
namespace {

/// Higher powers under one logarithm could overflow where the factors apart do not.
constexpr double largest_inner_power = 4;

bool is_small_fraction(const Number& number) {
  return !number.is_free() && std::abs(number.value) <= largest_inner_power;
}

/// The n, 1 or -1, with factor = (base^n)^exponent.
std::optional<Number> inner_exponent(Algebra& algebra, const Part& factor, Ref exponent) {
  if (factor.base->kind == Kind::e) return std::nullopt;
  if (factor.amount == exponent) return Number{};
  if (!factor.amount->is_number() || !exponent->is_number()) {
    const bool opposite = factor.amount->columns == exponent->columns &&
                          factor.base->sign == Sign::positive &&
                          algebra.negate(factor.amount) == exponent;
    return opposite ? std::optional(Number::whole(-1)) : std::nullopt;
  }
  const Number &own = factor.amount->number, &shared = exponent->number;
  const bool opposite = own.is_free() == shared.is_free() && own.value == -shared.value;
  return opposite ? std::optional(Number::whole(-1)) : std::nullopt;
}

/// People write a*sqrt(b/c), a*(b/c)^n and (b/c)^2, but keep a*b^2/c^2 flat.
bool may_group_some(Ref exponent) {
  return !exponent->is_number() || exponent->is_free() || std::abs(exponent->number.value) == 0.5;
}

Ref group_powers(Algebra& algebra, const Part& term, Ref exponent, Tricks tricks) {
  const Parts all = factors(term.base);
  const auto inner = [&](const Part& f) { return inner_exponent(algebra, f, exponent); };
  const auto joins = [&](const Part& f) { return inner(f).has_value(); };
  if (std::ranges::count_if(all, joins) < 2) return nullptr;
  const auto stays_out = [&](const Part& f) { return f.base->kind == Kind::variable && !joins(f); };
  if (tricks == Tricks::refused && !may_group_some(exponent) && std::ranges::any_of(all, stays_out))
    return nullptr;

  Store& store = algebra.store();
  Algebra::Factors inside = algebra.no_factors();
  PartList outside = store.list();
  for (const Part& factor : all) {
    if (const auto degree = inner(factor)) {
      algebra.add_factors(inside, algebra.power(factor.base, *degree));
    } else {
      outside.push_back(factor);
    }
  }
  const Part group{algebra.product(inside), exponent};
  outside.insert(std::ranges::upper_bound(outside, group, factor_precedes), group);
  return store.term({store.product(outside), term.amount});
}

Ref join_logarithms(Algebra& algebra, Ref form, OperatorId log, const Number& multiplier) {
  Store& store = algebra.store();
  Algebra::Factors inside = algebra.no_factors();
  PartList rest = store.list();
  for (const Part& term : terms(form)) {
    const Number degree = term.amount->number / multiplier;
    if (term.base->is_call_of(log) && (degree.is_unit() || is_small_fraction(degree))) {
      algebra.add_factors(inside, algebra.power(term.base->parts[0].base,
                                                degree.is_unit() ? degree.sign() : degree));
    } else {
      rest.push_back(term);
    }
  }
  if (rest.size() == terms(form).size()) return form;
  rest.push_back({algebra.plain_call(log, algebra.product(inside)), store.number(multiplier)});
  return algebra.sum(rest);
}

}  // namespace

void add_grouped_powers(Algebra& algebra, Ref form, Tricks tricks, RefList& variants) {
  const Part term = as_term(form);
  const Parts all = factors(term.base);
  if (all.size() < 2 || all.size() > most_varied_parts) return;
  // An exponent that leads with a plus is tried first, to get (a/b)^2 rather than (b/a)^-2.
  for (const bool negative : {false, true}) {
    for (const auto& [base, exponent] : all) {
      if (exponent->is_number() && exponent->number.is_unit()) continue;
      if (leads_with_minus(exponent) != negative) continue;
      if (const Ref grouped = group_powers(algebra, term, exponent, tricks)) {
        variants.push_back(grouped);
        return;
      }
    }
  }
}

void add_joined_logarithms(Algebra& algebra, Ref form, RefList& variants) {
  const auto log = algebra.language().find(Role::logarithm);
  const auto is_log = [&](const Part& term) { return term.base->is_call_of(log); };
  const Parts all = terms(form);
  const auto first = std::ranges::find_if(all, is_log);
  if (first == all.end() || all.size() > most_varied_parts) return;
  const Number multiplier = first->amount->number.magnitude();
  const bool several = std::ranges::count_if(all, is_log) > 1;
  if (several) variants.push_back(join_logarithms(algebra, form, *log, multiplier));
  if (!multiplier.is_unit() && (several || !multiplier.is_free())) {
    variants.push_back(join_logarithms(algebra, form, *log, Number{}));
  }
}

}  // namespace lawsmith::algebra
