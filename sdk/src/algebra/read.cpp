#include "algebra/algebra.hpp"

namespace lawsmith::algebra {
namespace {

/// Operators declare their exponent as a double, though they mean a fraction such as 1/3.
Number declared_exponent(double exponent) {
  constexpr std::int64_t largest_denominator = 64;
  for (std::int64_t below = 1; below <= largest_denominator; ++below) {
    const Number near =
        Number::fraction(std::llround(exponent * static_cast<double>(below)), below);
    if (near.value == exponent) return near;
  }
  return Number::free(exponent);
}

}  // namespace

std::vector<Relations> relate(const Language& language) {
  std::vector<Relations> all(language.known().size());
  for (OperatorId id = 0; id < all.size(); ++id) {
    const Facts& facts = language[id].facts;
    if (!facts.undoes.empty()) all[id].undoes = language.find(facts.undoes);
    if (!facts.quarter_turn.empty()) all[id].quarter_ahead = language.find(facts.quarter_turn);
    if (const auto ahead = all[id].quarter_ahead) all[*ahead].quarter_behind = id;
  }
  return all;
}

Algebra::Algebra(const Language& language, std::vector<Sign> signs)
    : language_(language), signs_(std::move(signs)), relations_(relate(language)) {}

Ref Algebra::read(ExpressionView formula, std::size_t root) {
  const Node& node = formula[root];
  if (!node.is_operation()) return read_leaf(node);
  const Node& last = formula[root - 1];
  if (node.arity == 1 && last.arity == 1 && relations_[node.index].undoes == last.index) {
    return read(formula, root - 2);
  }
  switch (language_.role(node)) {
    case Role::sum:
    case Role::difference:
    case Role::negation: {
      PartList list = store_.list();
      read_terms(formula, root, false, list);
      return sum(list);
    }
    case Role::product:
    case Role::quotient: {
      Factors all = no_factors();
      read_factors(formula, root, all);
      return product(all);
    }
    case Role::power: {
      const Ref base = read(formula, argument(formula, root, 0));
      return power(base, read(formula, root - 1));
    }
    case Role::fixed_power:
      return power(read(formula, root - 1),
                   declared_exponent(language_[node.index].facts.exponent));
    case Role::exponential:
      return exponential(read(formula, root - 1));
    default:
      return read_call(formula, root);
  }
}

Ref Algebra::read_leaf(const Node& leaf) {
  if (leaf.is_variable()) {
    return store_.variable(leaf.index, leaf.index < signs_.size() ? signs_[leaf.index] : Sign::any);
  }
  if (leaf.is_free()) return store_.number(Number::free(leaf.number()));
  const auto exact = leaf.constant.as<ExactNumber>();
  const Ref fraction = store_.number(Number::fraction(exact.numerator, exact.denominator));
  return exact.pi_power == 0 ? fraction : store_.term({store_.pi(), fraction});
}

Ref Algebra::read_call(ExpressionView formula, std::size_t root) {
  PartList arguments = store_.list();
  for (std::size_t i = 0; i < formula[root].arity; ++i) {
    arguments.push_back({read(formula, argument(formula, root, i)), store_.one()});
  }
  return call(formula[root].index, arguments);
}

void Algebra::read_terms(ExpressionView formula, std::size_t root, bool negated, PartList& list) {
  const Role role = language_.role(formula[root]);
  if (role == Role::negation) return read_terms(formula, root - 1, !negated, list);
  if (role != Role::sum && role != Role::difference) {
    return add_terms(list, read(formula, root), Number::whole(negated ? -1 : 1));
  }
  read_terms(formula, argument(formula, root, 0), negated, list);
  read_terms(formula, root - 1, negated != (role == Role::difference), list);
}

void Algebra::read_factors(ExpressionView formula, std::size_t root, Factors& all) {
  const Role role = language_.role(formula[root]);
  if (role != Role::product && role != Role::quotient) return add_factors(all, read(formula, root));
  read_factors(formula, argument(formula, root, 0), all);
  if (role == Role::product) return read_factors(formula, root - 1, all);
  Factors divisor = no_factors();
  read_factors(formula, root - 1, divisor);
  all.coefficient = all.coefficient / divisor.coefficient;
  for (const auto& [base, exponent] : divisor.list) all.list.push_back({base, negate(exponent)});
}

}  // namespace lawsmith::algebra
