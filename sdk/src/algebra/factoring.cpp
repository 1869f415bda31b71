#include <algorithm>

#include "algebra/variants.hpp"

namespace lawsmith::algebra {
namespace {

/// The exponent of `base` in a term; null if the term lacks it.
Ref exponent_in(const Part& term, Ref base) {
  const Parts all = factors(term.base);
  const auto found = std::ranges::find(all, base, &Part::base);
  return found == all.end() ? nullptr : found->amount;
}

/// The part of two exponents that can be taken out of both; null if there is none.
Ref shared_exponent(Ref a, Ref b) {
  if (a == b || a == nullptr || b == nullptr) return a == b ? a : nullptr;
  if (!a->is_number() || !b->is_number() || a->is_free() || b->is_free()) return nullptr;
  if (leads_with_minus(a) != leads_with_minus(b)) return nullptr;
  return std::abs(a->number.value) < std::abs(b->number.value) ? a : b;
}

bool has_coefficient(const Part& term) { return !term.amount->number.is_unit(); }

bool same_coefficient(const Part& a, const Part& b) {
  return std::abs(a.amount->number.value) == std::abs(b.amount->number.value) &&
         a.amount->is_free() == b.amount->is_free();
}

/// Takes the common factor out of the terms that `belongs` accepts.
template <class Predicate>
Ref group(Algebra& algebra, Ref sum, Predicate belongs) {
  Store& store = algebra.store();
  PartList members = store.list();
  PartList rest = store.list();
  for (const Part& term : sum->parts) (belongs(term) ? members : rest).push_back(term);
  const auto [monomial, coefficient] = as_term(common_factor(algebra, members));
  if (coefficient != store.one()) {
    for (Part& term : members) term.amount = store.number(term.amount->number.sign());
  }
  if (monomial == store.one()) {
    rest.push_back({store.sum(members), coefficient});
  } else {
    const Ref inside = algebra.distribute(store.sum(members), algebra.reciprocal(monomial));
    algebra.add_terms(rest, algebra.multiply(store.term({monomial, coefficient}), inside));
  }
  return algebra.sum(rest);
}

Ref group_coefficients(Algebra& algebra, Ref sum) {
  for (const Part& model : sum->parts) {
    const auto matches = [&](const Part& term) {
      return !term.base->is_number() && same_coefficient(term, model);
    };
    if (has_coefficient(model) && std::ranges::count_if(sum->parts, matches) > 1) {
      return group(algebra, sum, [&](const Part& term) { return same_coefficient(term, model); });
    }
  }
  return nullptr;
}

/// The variants of a term that change one of its factors, a power of a sum.
class SumInProduct {
 public:
  SumInProduct(Algebra& algebra, const Part& term, const Part& factor, RefList& variants)
      : algebra_(algebra),
        store_(algebra.store()),
        term_(term),
        factor_(factor),
        degree_(factor.amount->number),
        variants_(variants) {}

  void add_variants(Tricks tricks) {
    push_coefficient();
    if (!factor_.base->has_many_terms()) return;
    pull_coefficient();
    const Ref common = common_factor(algebra_, factor_.base->parts);
    pull(common);
    if (degree_.value < 0) {
      const Ref with_denominators = common_factor(algebra_, factor_.base->parts, true);
      if (with_denominators != common) pull(with_denominators);
    }
    for (const Part& other : factors(term_.base)) {
      if (&other != &factor_) push(other, tricks);
    }
  }

 private:
  /// c*(a*x + b) as (c*a)*x + c*b.
  void push_coefficient() {
    const auto absorbs = [](const Part& t) { return has_coefficient(t) || t.base->is_number(); };
    if (!has_coefficient(term_)) return;
    if (factor_.base->has_many_terms() && !std::ranges::all_of(factor_.base->parts, absorbs))
      return;
    const auto inside = raise(term_.amount->number.magnitude(), Number{} / degree_);
    if (!inside) return;
    const Part scaled{algebra_.scale(factor_.base, *inside), factor_.amount};
    replace(store_.factor(scaled), term_.amount->number.sign());
  }

  /// c/(a*x + b) as (c/a)/(x + b/a).
  void pull_coefficient() {
    const Parts all = factors(term_.base);
    const auto is_sum = [](const Part& f) { return f.base->has_many_terms(); };
    const auto is_below = [](const Part& f) { return leads_with_minus(f.amount); };
    const bool absorbed = has_coefficient(term_) || std::ranges::all_of(all, is_below) ||
                          std::ranges::count_if(all, is_sum) > 1;
    const Part& leader = factor_.base->parts.front();
    if (!absorbed || !leader.amount->is_free() || !has_coefficient(leader)) return;
    const Number divisor = leader.amount->number.magnitude();
    const auto outside = raise(divisor, degree_);
    if (!outside) return;
    PartList inside = store_.list();
    for (const auto& [base, amount] : factor_.base->parts) {
      const Number quotient = amount->number / divisor;
      inside.push_back(
          {base,
           store_.number(quotient.is_unit() && !base->is_number() ? quotient.sign() : quotient)});
    }
    replace(algebra_.power(store_.sum(inside), factor_.amount), term_.amount->number * *outside);
  }

  /// sqrt(a*x + a*y)/a as sqrt(x + y)/sqrt(a).
  void pull(Ref common) {
    if (common == store_.one() || common->is_free()) return;
    if (!degree_.is_integer() && common->sign != Sign::positive) return;
    const Ref inside = algebra_.distribute(factor_.base, algebra_.reciprocal(common));
    replace(algebra_.multiply(algebra_.power(common, factor_.amount),
                              algebra_.power(inside, factor_.amount)),
            term_.amount->number);
  }

  /// x*(1 + y/x) as x + y, where the factor cancels in some term.
  void push(const Part& other, Tricks tricks) {
    const auto holds = [&](const Part& term) { return exponent_in(term, other.base) != nullptr; };
    if (std::ranges::none_of(factor_.base->parts, holds)) return;
    const Ref exponent = algebra_.scale(other.amount, Number{} / degree_);
    const Ref opposite = algebra_.negate(exponent);
    const auto cancels = [&](const Part& term) {
      return exponent_in(term, other.base) == opposite;
    };
    if (std::ranges::none_of(factor_.base->parts, cancels)) return;
    const bool whole =
        degree_.is_integer() && exponent->is_number() && exponent->number.is_integer();
    const bool divides_anew = leads_with_minus(exponent) && !leads_with_minus(other.amount);
    if (divides_anew && tricks == Tricks::refused) return;
    if (other.base->sign != Sign::positive && degree_.value != 1 && (!whole || divides_anew))
      return;
    const Ref inside = algebra_.distribute(factor_.base, algebra_.power(other.base, exponent));
    replace(algebra_.power(inside, factor_.amount), term_.amount->number, &other);
  }

  void replace(Ref replacement, const Number& coefficient, const Part* dropped = nullptr) {
    Algebra::Factors all = algebra_.no_factors(coefficient);
    for (const Part& other : factors(term_.base)) {
      if (&other != &factor_ && &other != dropped) all.list.push_back(other);
    }
    algebra_.add_factors(all, replacement);
    variants_.push_back(algebra_.product(all));
  }

  Algebra& algebra_;
  Store& store_;
  const Part& term_;
  const Part& factor_;
  const Number& degree_;
  RefList& variants_;
};

}  // namespace

Ref common_factor(Algebra& algebra, Parts sum, bool denominators) {
  const Part& first = sum.front();
  const bool shared = has_coefficient(first) && std::ranges::all_of(sum, [&](const Part& term) {
                        return same_coefficient(term, first);
                      });
  Algebra::Factors common = algebra.no_factors();
  for (auto [base, exponent] : factors(first.base)) {
    for (const Part& term : sum) exponent = shared_exponent(exponent, exponent_in(term, base));
    if (exponent != nullptr) common.list.push_back({base, exponent});
  }
  for (const Part& term : denominators ? sum : Parts()) {
    for (const Part& factor : factors(term.base)) {
      if (!factor.amount->is_number() || !leads_with_minus(factor.amount)) continue;
      const auto held = std::ranges::find(common.list, factor.base, &Part::base);
      if (held == common.list.end()) {
        common.list.push_back(factor);
      } else if (factor.amount->number.value < held->amount->number.value) {
        *held = factor;
      }
    }
  }
  const Ref monomial = algebra.product(common);
  if (!shared) return monomial;
  // Multiplying would let the coefficient absorb the c of exp(x + c), which the terms still hold.
  const Number coefficient = first.amount->number.magnitude();
  Store& store = algebra.store();
  return monomial->kind == Kind::sum ? algebra.scale(monomial, coefficient)
                                     : store.term({monomial, store.number(coefficient)});
}

Ref group_terms(Algebra& algebra, Ref sum) {
  const Part* chosen = nullptr;
  std::ptrdiff_t greatest_saving = 0;
  const auto holds = [](const Part& factor) {
    return [&factor](const Part& term) {
      return shared_exponent(factor.amount, exponent_in(term, factor.base)) != nullptr;
    };
  };
  for (std::size_t i = 0; i + 1 < sum->parts.size(); ++i) {
    for (const Part& factor : factors(sum->parts[i].base)) {
      const auto saving = std::ranges::count_if(sum->parts.subspan(i + 1), holds(factor)) *
                          (1 + factor.base->height + factor.amount->height);
      if (saving <= greatest_saving) continue;
      greatest_saving = saving;
      chosen = &factor;
    }
  }
  return chosen == nullptr ? nullptr : group(algebra, sum, holds(*chosen));
}

Ref group_like_terms(Algebra& algebra, Ref sum) {
  if (sum->parts.size() > most_varied_parts) return nullptr;
  const auto varying = [](const Part& term) {
    const Parts all = factors(term.base);
    const auto varies = [](const Part& f) { return !f.base->constant || !f.amount->constant; };
    return Parts(std::ranges::find_if(all, varies), all.end());
  };
  for (const Part& model : sum->parts) {
    const Parts shared = varying(model);
    if (shared.empty() || shared.size() == factors(model.base).size()) continue;
    const auto matches = [&](const Part& term) {
      return std::ranges::equal(varying(term), shared);
    };
    if (std::ranges::count_if(sum->parts, matches) > 1) return group(algebra, sum, matches);
  }
  return nullptr;
}

void add_moved_factors(Algebra& algebra, Ref form, Tricks tricks, RefList& variants) {
  if (form->parts.size() > most_varied_parts) return;
  if (form->has_many_terms()) {
    for (const Ref grouped : {group_terms(algebra, form), group_coefficients(algebra, form)}) {
      if (grouped != nullptr) variants.push_back(grouped);
    }
    return;
  }
  const Part term = as_term(form);
  if (term.base->kind != Kind::product || term.base->parts.size() > most_varied_parts) return;
  for (const Part& factor : term.base->parts) {
    if (factor.base->kind != Kind::sum || factor.base->parts.size() > most_varied_parts) continue;
    if (!factor.amount->is_number() || !factor.amount->constant) continue;
    SumInProduct(algebra, term, factor, variants).add_variants(tricks);
  }
}

}  // namespace lawsmith::algebra
