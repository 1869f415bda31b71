#include "algebra/writer.hpp"

#include <algorithm>

namespace lawsmith::algebra {
namespace {

/// Keeps the recursion within any thread's stack.
constexpr std::uint32_t tallest_form = 200;
/// How many variants may be applied one upon another.
constexpr int deepest_variant = 3;

}  // namespace

Writer::Writer(Algebra& algebra, const Complexity& complexity)
    : algebra_(algebra), store_(algebra.store()), drafts_(algebra.language(), complexity) {}

bool Writer::write(Ref form, Layout layout, Expression& formula) {
  if (form->height > tallest_form) return false;
  drafts_.clear();
  written_.clear();
  layout_ = layout;
  variants_left_ = 2 * store_.size();
  const Draft draft = best(form).plus;
  if (draft.exists()) drafts_.append_to(formula, draft);
  return draft.exists();
}

Signed Writer::best(Ref form) {
  if (form->serial >= written_.size()) written_.resize(store_.size());
  if (const auto& known = written_[form->serial]) return *known;
  Signed result = direct(form);
  // Recorded at once, because a variant's variant may be this form again.
  written_[form->serial] = result;
  if (form->kind != Kind::sum && form->kind != Kind::product) return result;
  if (variant_depth_ == deepest_variant || variants_left_ == 0) return result;

  if (layout_ == Layout::natural && form->has_many_terms()) {
    if (const Ref collected = group_like_terms(algebra_, form)) {
      const Signed together = best(collected);
      if (together.plus.exists()) return *(written_[form->serial] = together);
    }
  }
  RefList variants(store_.memory());
  add_grouped_powers(algebra_, form, tricks(), variants);
  add_joined_logarithms(algebra_, form, variants);
  if (layout_ != Layout::as_given) add_moved_factors(algebra_, form, tricks(), variants);
  variants_left_ -= std::min(variants_left_, variants.size());
  ++variant_depth_;
  for (const Ref variant : variants) result = cheaper(result, best(variant));
  --variant_depth_;
  written_[form->serial] = result;
  return result;
}

Signed Writer::direct(Ref form) {
  if (form->kind == Kind::number) return drafts_.constant(form->number);
  if (form->kind == Kind::variable) return drafts_.complete({drafts_.variable(form->index), {}});
  if (form->kind == Kind::call) return drafts_.complete(call(form));
  if (form->has_many_terms()) return sum(form->parts);
  const auto [monomial, coefficient] = as_term(form);
  return term(coefficient->number.magnitude(), factors(monomial))
      .negated_if(coefficient->number.value < 0);
}

Signed Writer::call(Ref form) {
  const OperatorId id = form->index;
  const Operator& record = algebra_.language()[id];
  if (record.arity != 1) {
    std::pmr::vector<Draft> arguments(store_.memory());
    for (const Part& given : form->parts) arguments.push_back(best(given.base).plus);
    return {drafts_.apply(id, arguments), {}};
  }

  const Ref argument = form->parts[0].base;
  if (!algebra_.language().allows(id)) {
    if (record.role == Role::absolute_value) {
      return drafts_.power(drafts_.power(best(argument), Number::whole(2)), Number::fraction(1, 2));
    }
    const Relations& related = algebra_.relations()[id];
    const auto other = related.quarter_behind ? related.quarter_behind : related.quarter_ahead;
    const Number quarter = Number::free(record.facts.period / store_.pi()->number.value);
    if (!other || !quarter.is_integer() || !algebra_.language().allows(*other)) return {};
    const Number shift =
        Number::fraction(std::llround(quarter.value), related.quarter_behind ? 4 : -4);
    return best(
        algebra_.plain_call(*other, algebra_.add(argument, algebra_.scale(store_.pi(), shift))));
  }
  const Signed inside = best(argument);
  if (record.facts.parity == Parity::even) return {drafts_.apply(id, inside.either()), {}};
  const Draft plus = drafts_.apply(id, inside.plus);
  // -sin(x) reads better than sin(-x), so the sign goes inside only where that is cheaper.
  if (record.facts.parity != Parity::odd) return {plus, {}};
  const Draft minus = drafts_.apply(id, inside.minus);
  return cheaper(drafts_.complete(plus.cost <= minus.cost ? Signed{plus, {}} : Signed{{}, minus}),
                 {plus, minus});
}

Signed Writer::sum(Parts parts) {
  std::pmr::vector<Signed> items(store_.memory());
  items.reserve(parts.size());
  for (const Part& part : parts) items.push_back(best(store_.term(part)));
  return drafts_.complete({add_up(items, false), add_up(items, true)});
}

/// The first term that needs no minus sign leads; the others are added or subtracted.
Draft Writer::add_up(std::span<const Signed> items, bool negated) {
  const auto cost_of_leading = [&](const Signed& item) {
    const auto [plus, minus] = item.negated_if(negated);
    return std::max<std::int64_t>(plus.cost - minus.cost, 0);
  };
  const Signed& leader = *std::ranges::min_element(items, {}, cost_of_leading);
  Draft total = leader.negated_if(negated).plus;
  for (const Signed& item : items) {
    if (&item == &leader) continue;
    const auto [plus, minus] = item.negated_if(negated);
    total = cheaper(drafts_.apply(Role::sum, total, plus),
                    drafts_.apply(Role::difference, total, minus));
  }
  return total;
}

Signed Writer::term(const Number& coefficient, Parts parts) {
  Fraction fraction{std::pmr::vector<Signed>(store_.memory()),
                    std::pmr::vector<Signed>(store_.memory())};
  fraction.above.reserve(parts.size());
  int pi_power = 0;
  const Part* last = nullptr;
  for (const Part& factor : parts) {
    const bool fits_in_leaf = factor.base->kind == Kind::pi && !coefficient.is_free() &&
                              factor.amount->is_number() && factor.amount->number.is_unit();
    if (fits_in_leaf) {
      pi_power = factor.amount->equals(1) ? 1 : -1;
    } else {
      place(fraction, factor);
      last = &factor;
    }
  }
  const Signed usual = with_coefficient(fraction, coefficient, pi_power);
  if (!fraction.above.empty() || last == nullptr || last->amount->equals(-1)) return usual;
  // A negative exponent may be cheaper than a numerator of 1, but people write 1/x^2 and 1/sqrt(x).
  const Number& degree = last->amount->number;
  const bool plain = degree.denominator == 1 || degree.value == -0.5;
  if (plain && tricks() == Tricks::refused && usual.plus.exists()) return usual;
  fraction.below.pop_back();
  fraction.above.push_back(power(last->base, last->amount));
  return cheaper(usual, with_coefficient(fraction, coefficient, pi_power));
}

void Writer::place(Fraction& fraction, const Part& factor) {
  const auto [base, exponent] = factor;
  const bool can_divide = drafts_.allows(Role::quotient);
  if (base->kind == Kind::e && keeps_signs())
    return fraction.above.push_back(power(base, exponent));
  if (exponent->is_number()) {
    const bool below = exponent->number.value < 0 &&
                       (can_divide || exponent->equals(-1) || !drafts_.allows(Role::power));
    (below ? fraction.below : fraction.above)
        .push_back(power(base, below ? algebra_.negate(exponent) : exponent));
    return;
  }
  const Signed amount = best(exponent);
  if (can_divide && amount.minus.nodes < amount.plus.nodes && amount.minus.exists()) {
    fraction.below.push_back(power(base, algebra_.negate(exponent)));
  } else {
    fraction.above.push_back(power(base, exponent));
  }
}

/// The coefficient is positive, and is multiplied by pi^pi_power.
Signed Writer::with_coefficient(const Fraction& fraction, const Number& coefficient, int pi_power) {
  const bool bare = fraction.above.empty();
  if (coefficient.value == 1 && pi_power == 0 && !(bare && coefficient.is_free())) {
    return join(fraction, {}, {});
  }
  const auto split = [&] {
    std::optional<Signed> above;
    if (coefficient.numerator != 1 || pi_power > 0) {
      above = drafts_.constant(Number::whole(coefficient.numerator), pi_power > 0);
    }
    return join(fraction, above, divisor(Number::whole(coefficient.denominator), pi_power < 0));
  };
  if (tricks() == Tricks::refused && drafts_.allows(Role::quotient) && !coefficient.is_free()) {
    // One fraction bar serves the whole term, as in 3*x/(5*pi*y). Without one, 3/2*x is usual.
    const bool has_bar = !fraction.below.empty() || (coefficient.numerator == 1 && pi_power == 0);
    if (pi_power < 0 || (has_bar && coefficient.denominator > 1)) {
      if (const Signed natural = split(); natural.plus.exists()) return natural;
    }
  }

  Signed result;
  const auto as_divisor = [&] {
    return join(fraction, {}, divisor(Number{} / coefficient, pi_power < 0));
  };
  const bool may_divide =
      !coefficient.is_free() && pi_power <= 0 && !(Number{} / coefficient).is_free();
  const bool prefers_divisor = may_divide && coefficient.numerator == 1;
  if (prefers_divisor) result = as_divisor();
  result = cheaper(result, pi_power < 0
                               ? split()
                               : join(fraction, drafts_.constant(coefficient, pi_power > 0), {}));
  const bool needs_divisor = pi_power < 0 || !result.plus.exists();
  return may_divide && !prefers_divisor && needs_divisor ? cheaper(result, as_divisor()) : result;
}

Signed Writer::divisor(const Number& number, bool times_pi) {
  const Signed both = drafts_.constant(number, times_pi, true);
  return keeps_signs() ? Signed{both.plus, {}} : both;
}

/// `above` and `below` are constants that lead their side of the fraction bar.
Signed Writer::join(const Fraction& fraction, std::optional<Signed> above,
                    std::optional<Signed> below) {
  for (const Signed& factor : fraction.above)
    above = above ? drafts_.multiply(*above, factor) : factor;
  for (const Signed& factor : fraction.below)
    below = below ? drafts_.multiply(*below, factor) : factor;
  if (!below) return above.value_or(Signed{});
  return above ? drafts_.divide(*above, *below) : drafts_.invert(*below);
}

Signed Writer::power(Ref base, Ref exponent) {
  if (base->kind == Kind::e) {
    return drafts_.complete({drafts_.apply(Role::exponential, best(exponent).plus), {}});
  }
  const Signed result =
      exponent->is_number()
          ? drafts_.power(best(base), exponent->number)
          : drafts_.complete(
                {drafts_.apply(Role::power, best(base).plus, best(exponent).plus), {}});
  const auto log = algebra_.language().find_allowed(Role::logarithm);
  if (result.plus.exists() || base->sign != Sign::positive || !log) return result;
  return power(store_.e(), algebra_.multiply(exponent, algebra_.call(*log, base)));
}

}  // namespace lawsmith::algebra
