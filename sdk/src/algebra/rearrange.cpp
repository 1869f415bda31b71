#include "algebra/rearrange.hpp"

#include <algorithm>
#include <unordered_map>

#include "algebra/variants.hpp"

namespace lawsmith::algebra {
namespace {

constexpr double largest_expanded_power = 4;
/// Deeper parts are left as they are, which bounds the recursion.
constexpr int deepest_level = 24;

using Rule = Ref (*)(Algebra&, Ref);

/// Applies a rule to every part of a form, innermost first.
class Rewriter {
 public:
  Rewriter(Algebra& algebra, Rule rule)
      : algebra_(algebra), rule_(rule), done_(algebra.store().memory()) {}

  Ref rewrite(Ref form, int level = 0) {
    if (form->parts.empty() || level == deepest_level) return form;
    if (const auto found = done_.find(form); found != done_.end()) return found->second;
    const Ref rebuilt = rebuild(form, level + 1);
    return done_[form] =
               rebuilt->parts.size() > most_varied_parts ? rebuilt : rule_(algebra_, rebuilt);
  }

 private:
  Ref rebuild(Ref form, int level) {
    if (form->kind == Kind::product) {
      Algebra::Factors all = algebra_.no_factors();
      for (const auto& [base, exponent] : form->parts) {
        const Ref new_base = rewrite(base, level);
        algebra_.add_factors(all, algebra_.power(new_base, rewrite(exponent, level)));
      }
      return algebra_.product(all);
    }
    PartList list = algebra_.store().list();
    for (const auto& [base, amount] : form->parts) {
      if (form->kind == Kind::call) {
        list.push_back({rewrite(base, level), amount});
      } else {
        algebra_.add_terms(list, algebra_.multiply(amount, rewrite(base, level)));
      }
    }
    return form->kind == Kind::call ? algebra_.call(form->index, list) : algebra_.sum(list);
  }

  Algebra& algebra_;
  Rule rule_;
  std::pmr::unordered_map<Ref, Ref> done_;
};

Ref expand_product(Algebra& algebra, Ref form) {
  Store& store = algebra.store();
  const auto [monomial, coefficient] = as_term(form);
  if (monomial->kind != Kind::product) return form;
  Ref result = coefficient;
  for (const Part& factor : monomial->parts) {
    const Number& degree = factor.amount->number;
    const bool expands = factor.base->has_many_terms() && factor.amount->is_number() &&
                         degree.denominator == 1 && degree.value > 0 &&
                         degree.value <= largest_expanded_power;
    if (!expands) {
      result = algebra.distribute(result, store.factor(factor));
      continue;
    }
    for (std::int64_t i = 0; i < degree.numerator; ++i) {
      if (terms(result).size() * factor.base->parts.size() > most_varied_parts) return form;
      PartList list = store.list();
      for (const Part& term : factor.base->parts) {
        algebra.add_terms(list, algebra.distribute(result, store.term(term)));
      }
      result = algebra.sum(list);
    }
  }
  return result;
}

template <bool Denominators>
Ref factor_sum(Algebra& algebra, Ref form) {
  if (!form->has_many_terms()) return form;
  const Ref common = common_factor(algebra, form->parts, Denominators);
  if (common->is_number()) return form;
  const Ref inside = algebra.distribute(form, algebra.reciprocal(common));
  return algebra.multiply(common, Denominators ? multiply_out(algebra, inside) : inside);
}

Ref group_sum(Algebra& algebra, Ref form) {
  const Ref grouped = form->has_many_terms() ? group_terms(algebra, form) : nullptr;
  return grouped == nullptr ? form : grouped;
}

/// What a monomial is the square of; null if an exponent is not even.
Ref half_power(Algebra& algebra, Ref monomial) {
  PartList halves = algebra.store().list();
  for (const auto& [base, exponent] : factors(monomial)) {
    if (!exponent->is_number() || exponent->is_free() || !exponent->number.is_even())
      return nullptr;
    halves.push_back({base, algebra.scale(exponent, Number::fraction(1, 2))});
  }
  return algebra.store().product(halves);
}

/// Replaces k*u^2 + 2*k*r*u*v + k*r^2*v^2, given its first and last terms; null if it is not there.
Ref complete_square(Algebra& algebra, Ref sum, const Part& first, const Part& last) {
  const Number& k = first.amount->number;
  const auto r = raise(last.amount->number / k, Number::fraction(1, 2));
  if (!r || r->is_free()) return nullptr;
  const Ref u = half_power(algebra, first.base);
  const Ref v = half_power(algebra, last.base);
  if (u == nullptr || v == nullptr) return nullptr;
  const auto middle = std::ranges::find(sum->parts, algebra.multiply(u, v), &Part::base);
  if (middle == sum->parts.end() || middle->amount->is_free()) return nullptr;
  const Number signed_r = middle->amount->number / (k * Number::whole(2));
  if (std::abs(signed_r.value) != r->value) return nullptr;

  PartList list = algebra.store().list();
  for (const Part& term : sum->parts) {
    if (term != first && term != last && term != *middle) list.push_back(term);
  }
  algebra.add_terms(list,
                    algebra.power(algebra.add(u, algebra.scale(v, signed_r)), Number::whole(2)), k);
  return algebra.sum(list);
}

Ref find_squares(Algebra& algebra, Ref form) {
  if (!form->has_many_terms()) return form;
  for (std::size_t i = 0; i < form->parts.size(); ++i) {
    for (const Part& last : form->parts.subspan(i + 1)) {
      if (const Ref shorter = complete_square(algebra, form, form->parts[i], last)) {
        return find_squares(algebra, shorter);
      }
    }
  }
  return form;
}

}  // namespace

Ref multiply_out(Algebra& algebra, Ref form) {
  return Rewriter(algebra, expand_product).rewrite(form);
}

Ref take_out_common_factors(Algebra& algebra, Ref form) {
  return Rewriter(algebra, factor_sum<false>).rewrite(form);
}

Ref over_common_denominator(Algebra& algebra, Ref form) {
  return Rewriter(algebra, factor_sum<true>).rewrite(form);
}

Ref group_by_shared_factor(Algebra& algebra, Ref form) {
  return Rewriter(algebra, group_sum).rewrite(form);
}

Ref recognise_squares(Algebra& algebra, Ref form) {
  return Rewriter(algebra, find_squares).rewrite(form);
}

}  // namespace lawsmith::algebra
