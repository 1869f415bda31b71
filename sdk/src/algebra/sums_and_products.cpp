#include <algorithm>

#include "algebra/algebra.hpp"

namespace lawsmith::algebra {
namespace {

/// The constant in exp(x + c) moves to the coefficient only within this factor, since beyond it
/// what is left of the power could overflow.
constexpr double largest_moved_factor = 1e20;

bool has_constant_base(Ref monomial) {
  return std::ranges::any_of(factors(monomial), [](const Part& f) { return f.base->constant; });
}

}  // namespace

void Algebra::add_terms(PartList& list, Ref form, const Number& coefficient) {
  const Number multiplier = coefficient.is_unit() ? coefficient.sign() : coefficient;
  for (const Part& term : terms(form)) {
    if (multiplier.value == 1) {
      list.push_back(term);
      continue;
    }
    const Ref amount = store_.number(term.amount->number * multiplier);
    const bool may_fold = multiplier.is_free() && has_constant_base(term.base);
    if (may_fold) {
      add_terms(list, multiply(amount, term.base));
    } else {
      list.push_back({term.base, amount});
    }
  }
}

Ref Algebra::sum(PartList& list) {
  fold_constant_terms(list);
  std::ranges::sort(list, term_precedes);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < list.size();) {
    Part term = list[i];
    while (++i < list.size() && list[i].base == term.base) {
      term.amount = store_.number(term.amount->number + list[i].amount->number);
    }
    if (!term.amount->equals(0)) list[kept++] = term;
  }
  const bool cancelled_to_free_zero =
      kept == 0 && std::ranges::any_of(list, [](const Part& t) { return t.amount->is_free(); });
  return cancelled_to_free_zero ? store_.number(Number::free(0)) : store_.sum({list.data(), kept});
}

/// A free constant term absorbs the exact ones, such as pi and log(2).
void Algebra::fold_constant_terms(PartList& list) {
  const auto is_free = [](const Part& term) {
    return term.base->constant && term.amount->is_free() && !term.amount->equals(0);
  };
  if (std::ranges::none_of(list, is_free)) return;
  for (Part& term : list) {
    if (!term.base->constant || term.base == store_.one()) continue;
    term = store_.number(term.amount->number * term.base->number)->whole;
  }
}

Ref Algebra::add(Ref a, Ref b) {
  if (a->is_number() && b->is_number()) return store_.number(a->number + b->number);
  PartList list = store_.list();
  add_terms(list, a);
  add_terms(list, b);
  return sum(list);
}

Ref Algebra::scale(Ref form, const Number& coefficient) {
  if (form->is_number()) return store_.number(form->number * coefficient);
  if (coefficient.value == 1) return form;
  PartList list = store_.list();
  add_terms(list, form, coefficient);
  return sum(list);
}

void Algebra::add_factors(Factors& all, Ref form) {
  if (form->has_many_terms() && leads_with_minus(form)) {
    all.coefficient = -all.coefficient;
    form = negate(form);
  }
  const auto [monomial, coefficient] = as_term(form);
  if (coefficient != store_.one()) all.coefficient = all.coefficient * coefficient->number;
  for (const Part& factor : factors(monomial)) all.list.push_back(factor);
}

Ref Algebra::product(Factors& all) {
  if (all.coefficient.value == 0) return store_.number(all.coefficient);
  align_opposite_sums(all);
  merge_equal_bases(all);
  fold_constant_factors(all);
  const Ref monomial = store_.product(all.list);
  if (monomial->kind == Kind::sum || monomial->is_number()) return scale(monomial, all.coefficient);
  return store_.term({monomial, store_.number(all.coefficient)});
}

/// A sum under a root keeps its sign, so (x - 1)*sqrt(1 - x) must turn the other one round.
void Algebra::align_opposite_sums(Factors& all) {
  for (const Part& fixed : all.list) {
    if (!fixed.base->has_many_terms() || !leads_with_minus(fixed.base)) continue;
    const Ref opposite = negate(fixed.base);
    for (auto& [base, exponent] : all.list) {
      if (base != opposite || !exponent->is_number() || !exponent->number.is_integer()) continue;
      base = fixed.base;
      if (exponent->number.is_odd()) all.coefficient = -all.coefficient;
    }
  }
}

void Algebra::merge_equal_bases(Factors& all) {
  PartList& list = all.list;
  while (true) {
    std::ranges::sort(list, factor_precedes);
    const auto first = std::ranges::adjacent_find(list, {}, &Part::base);
    if (first == list.end()) return;
    Part merged = *first;
    auto last = first + 1;
    for (; last != list.end() && last->base == merged.base; ++last) {
      merged.amount = add(merged.amount, last->amount);
    }
    list.erase(first, last);
    add_factors(all, power(merged.base, merged.amount));
  }
}

/// A free coefficient absorbs constant factors, and the c of exp(x + c).
void Algebra::fold_constant_factors(Factors& all) {
  if (all.coefficient.is_unit()) return;
  for (auto& [base, exponent] : all.list) {
    const Part offset = exponent->constant ? Part{exponent, store_.one()} : terms(exponent).back();
    if (!base->constant || !offset.base->constant) continue;
    if (!all.coefficient.is_free() && !offset.amount->is_free()) continue;
    const double moved =
        std::pow(base->number.value, offset.base->number.value * offset.amount->number.value);
    const bool moderate = base->sign == Sign::positive && moved < largest_moved_factor &&
                          moved > 1 / largest_moved_factor;
    if (!(exponent->constant ? std::isnormal(moved) : moderate)) continue;
    all.coefficient = all.coefficient * Number::free(moved);
    exponent = store_.sum(exponent->constant ? Parts()
                                             : terms(exponent).first(terms(exponent).size() - 1));
  }
  std::erase_if(all.list, [](const Part& factor) { return factor.amount->equals(0); });
}

Ref Algebra::multiply(Ref a, Ref b) {
  Factors all = no_factors();
  add_factors(all, a);
  add_factors(all, b);
  return product(all);
}

Ref Algebra::distribute(Ref form, Ref multiplier) {
  PartList list = store_.list();
  for (const Part& term : terms(form)) add_terms(list, multiply(store_.term(term), multiplier));
  return sum(list);
}

}  // namespace lawsmith::algebra
