#pragma once

#include <array>
#include <optional>
#include <vector>

#include "algebra/form.hpp"

namespace lawsmith::algebra {

/// How an operator relates to others, with the names in its facts looked up.
struct Relations {
  std::optional<OperatorId> undoes;
  std::optional<OperatorId> quarter_ahead;   ///< The g with f(x + period/4) = g(x).
  std::optional<OperatorId> quarter_behind;  ///< The g with g(x + period/4) = f(x).
};
std::vector<Relations> relate(const Language& language);

/// Arithmetic on real formulas. Each result is in normal form, and has the value of the operation
/// wherever that is defined.
class Algebra {
 public:
  Algebra(const Language& language, std::vector<Sign> signs);

  Store& store() { return store_; }
  [[nodiscard]] const Language& language() const { return language_; }
  [[nodiscard]] std::span<const Relations> relations() const { return relations_; }

  /// Whether a root of a product, such as sqrt(a*sqrt(b)), becomes a product of roots.
  enum class Roots : std::uint8_t { split, kept };
  /// The choice also holds for later arithmetic.
  Ref read(ExpressionView formula, Roots roots) {
    roots_ = roots;
    return read(formula, formula.size() - 1);
  }

  /// Appends the terms of coefficient*form to a list that `sum` will collect.
  void add_terms(PartList& list, Ref form, const Number& coefficient = {});
  Ref sum(PartList& list);
  Ref add(Ref a, Ref b);
  Ref scale(Ref form, const Number& coefficient);
  Ref negate(Ref form) { return scale(form, Number::whole(-1)); }

  /// Factors that `product` will collect.
  struct Factors {
    Number coefficient;
    PartList list;
  };
  Factors no_factors(const Number& coefficient = {}) { return {coefficient, store_.list()}; }
  void add_factors(Factors& all, Ref form);
  Ref product(Factors& all);
  Ref multiply(Ref a, Ref b);
  Ref reciprocal(Ref form) { return power(form, Number::whole(-1)); }
  /// Multiplies each term of `form` on its own.
  Ref distribute(Ref form, Ref multiplier);

  Ref power(Ref base, Ref exponent);
  Ref power(Ref base, const Number& exponent) { return power(base, store_.number(exponent)); }

  /// For an operator that plays no role in sums, products and powers.
  Ref call(OperatorId id, Parts arguments);
  Ref call(OperatorId id, Ref argument) { return call(id, alone(argument)); }
  /// The call just as it is given.
  Ref plain_call(OperatorId id, Parts arguments);
  Ref plain_call(OperatorId id, Ref argument) { return plain_call(id, alone(argument)); }

 private:
  Ref read(ExpressionView formula, std::size_t root);
  Ref read_leaf(const Node& leaf);
  Ref read_call(ExpressionView formula, std::size_t root);
  void read_terms(ExpressionView formula, std::size_t root, bool negated, PartList& list);
  void read_factors(ExpressionView formula, std::size_t root, Factors& all);

  void fold_constant_terms(PartList& list);
  void align_opposite_sums(Factors& all);
  void merge_equal_bases(Factors& all);
  void fold_constant_factors(Factors& all);

  Ref constant_power(Ref base, Ref exponent);
  Ref integer_power(Ref base, Ref exponent);
  Ref fractional_power(Ref base, Ref exponent);
  Ref root_of_rest(Factors& rest, Ref exponent);
  Ref exponential(Ref argument);
  Ref logarithm(OperatorId id, Ref argument);

  Ref absolute_value(OperatorId id, Ref argument);
  Ref turn(OperatorId id, Ref argument);
  Ref chain(OperatorId id, Parts arguments);
  Ref fold(OperatorId id, Parts arguments);
  Ref fold(OperatorId id, Ref argument) { return fold(id, alone(argument)); }
  [[nodiscard]] std::array<Part, 1> alone(Ref argument) const {
    return {Part{argument, store_.one()}};
  }

  const Language& language_;
  std::vector<Sign> signs_;
  std::vector<Relations> relations_;
  Store store_;
  Roots roots_ = Roots::split;
};

}  // namespace lawsmith::algebra
