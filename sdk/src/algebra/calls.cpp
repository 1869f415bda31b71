#include <algorithm>
#include <array>

#include "algebra/algebra.hpp"

namespace lawsmith::algebra {
namespace {

/// Longer chains such as min(min(a, b), c) are not sorted, which keeps the work linear.
constexpr std::size_t longest_chain = 16;
/// Every large double is an integer, so only a small result shows that a value is exact.
constexpr double largest_exact_result = 1e9;

double evaluate(const Operator& record, Parts arguments) {
  alignas(vector_alignment) std::array<std::array<double, row_multiple>, max_arity + 1> columns;
  std::array<Operand, max_arity> operands{};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    columns[i].fill(arguments[i].base->number.value);
    operands[i] = {columns[i].data(), 0};
  }
  record.precise.value(operands.data(), columns.back().data(), row_multiple, record.context.get());
  return columns.back().front();
}

}  // namespace

Ref Algebra::call(OperatorId id, Parts arguments) {
  const Operator& record = language_[id];
  const Facts& facts = record.facts;
  if (arguments.size() == 2) return chain(id, arguments);
  if (arguments.size() != 1) return fold(id, arguments);

  const Ref argument = arguments[0].base;
  if (record.role == Role::logarithm) return logarithm(id, argument);
  if (facts.parity != Parity::none && leads_with_minus(argument)) {
    const Ref mirrored = call(id, negate(argument));
    return facts.parity == Parity::even ? mirrored : negate(mirrored);
  }
  if (argument->kind == Kind::call && argument->parts.size() == 1) {
    const Ref inner = argument->parts[0].base;
    if (argument->is_call_of(relations_[id].undoes)) return inner;
    if (facts.idempotent && argument->is_call_of(id)) return argument;
    if (facts.parity == Parity::even && language_[argument->index].role == Role::absolute_value) {
      return call(id, inner);
    }
  }
  if (record.role == Role::absolute_value) return absolute_value(id, argument);
  const Ref turned = facts.period > 0 ? turn(id, argument) : nullptr;
  return turned != nullptr ? turned : fold(id, arguments);
}

Ref Algebra::absolute_value(OperatorId id, Ref argument) {
  if (argument->sign != Sign::any) return argument;
  const auto [monomial, coefficient] = as_term(argument);
  Factors outside = no_factors(coefficient->number);
  PartList inside = store_.list();
  for (const Part& factor : factors(monomial)) {
    (sign_of_factor(factor) == Sign::any ? inside : outside.list).push_back(factor);
  }
  add_factors(outside, fold(id, store_.product(inside)));
  return product(outside);
}

/// Takes a whole number of quarter periods out of the argument; null if that cannot be done.
Ref Algebra::turn(OperatorId id, Ref argument) {
  const Parts all = terms(argument);
  const auto shift = std::ranges::find_if(all, [](const Part& term) {
    return (term.base->kind == Kind::pi || term.base->is_number()) && !term.amount->is_free();
  });
  if (shift == all.end()) return nullptr;
  const double quarters =
      shift->amount->number.value * (4 * shift->base->number.value / language_[id].facts.period);
  if (quarters == 0 || quarters != std::trunc(quarters)) return nullptr;
  const int phase = (static_cast<int>(std::fmod(quarters, 4)) + 4) % 4;

  // An odd f whose quarter turn g is even goes round as f, g, -f, -g.
  const auto [undoes, ahead, behind] = relations_[id];
  const auto is_cycle = [&](OperatorId f, OperatorId g) {
    return language_[f].facts.parity == Parity::odd && language_[g].facts.parity == Parity::even;
  };
  const bool leads = ahead && is_cycle(id, *ahead);
  const bool follows = behind && is_cycle(*behind, id);
  std::optional<OperatorId> target;
  bool negated = false;
  if (phase % 2 == 0) {
    if (phase == 0 || leads || follows) target = id;
    negated = phase == 2;
  } else if (leads || follows) {
    target = leads ? ahead : behind;
    negated = leads == (phase == 3);
  } else {
    target = phase == 1 ? ahead : behind;
  }
  if (!target) return nullptr;
  const Ref result = call(*target, add(argument, negate(store_.term(*shift))));
  return negated ? negate(result) : result;
}

Ref Algebra::chain(OperatorId id, Parts arguments) {
  const Facts& facts = language_[id].facts;
  PartList links = store_.list();
  for (Part link : arguments) {
    while (facts.associative && facts.commutative && link.base->is_call_of(id) &&
           links.size() < longest_chain) {
      links.push_back(link.base->parts[1]);
      link = link.base->parts[0];
    }
    links.push_back(link);
  }
  if (facts.commutative) std::ranges::sort(links, term_precedes);
  if (facts.idempotent) links.erase(std::unique(links.begin(), links.end()), links.end());

  // Constants have been sorted to the end, where they can fold.
  while (links.size() > 2 && links[links.size() - 2].base->constant) {
    const Ref folded = fold(id, Parts(links).last(2));
    links.pop_back();
    links.back().base = folded;
  }
  Part result = links.front();
  for (const Part& link : Parts(links).subspan(1)) {
    if (facts.identity && link.base->equals(*facts.identity)) continue;
    result.base = fold(id, std::array{result, link});
  }
  return result.base;
}

/// The call, or its value if that is known and is free or exact as the arguments are.
Ref Algebra::fold(OperatorId id, Parts arguments) {
  const Ref whole = plain_call(id, arguments);
  if (!whole->constant) return whole;
  const Number& value = whole->number;
  if (std::ranges::any_of(arguments, &Form::is_free, &Part::base)) return store_.number(value);
  if (value.is_integer() && std::abs(value.value) < largest_exact_result) {
    return store_.number(Number::whole(std::llround(value.value)));
  }
  for (const Part& given : arguments) {
    if (given.base->number.value == value.value) return given.base;
  }
  return whole;
}

Ref Algebra::plain_call(OperatorId id, Parts arguments) {
  const Operator& record = language_[id];
  const bool constant = std::ranges::all_of(arguments, &Form::constant, &Part::base);
  return store_.call(id, arguments, record.facts.non_negative ? Sign::non_negative : Sign::any,
                     constant ? evaluate(record, arguments) : NAN);
}

}  // namespace lawsmith::algebra
