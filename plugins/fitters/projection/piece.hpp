#pragma once

#include <vector>

#include "lawsmith/archive.hpp"
#include "lawsmith/language.hpp"
#include "monomial.hpp"

namespace lawsmith::projection {

/// A small inner part g of a law, whose variable leaves are monomials. Least squares gives it a
/// coefficient, either as it is or as ln|g|.
struct Piece {
  Expression nodes;
  bool logarithm = false;

  void persist(Archive& archive) { archive(nodes, logarithm); }
};

/// Whether restored nodes are safe to use as a piece.
bool is_sound_piece(ExpressionView nodes, const Language& language);

/// The roles that the fitter builds formulas from. They are known, but need not all be allowed.
struct Arithmetic {
  explicit Arithmetic(const Language& language);
  static bool is_known_to(const Language& language);

  [[nodiscard]] Expression plus(ExpressionView a, ExpressionView b) const {
    return operation(sum, {a, b});
  }
  [[nodiscard]] Expression times(ExpressionView a, ExpressionView b) const {
    return operation(product, {a, b});
  }
  [[nodiscard]] Expression times(double a, ExpressionView b) const {
    return times(Expression{free_number(a)}, b);
  }
  [[nodiscard]] Expression negative(ExpressionView a) const {
    return times(Expression{exact_number(-1)}, a);
  }
  [[nodiscard]] Expression raised(ExpressionView base, const Node& exponent) const {
    return operation(power, {base, {&exponent, 1}});
  }

  OperatorId sum;
  OperatorId difference;
  OperatorId product;
  OperatorId quotient;
  OperatorId power;
  OperatorId exponential;
  OperatorId logarithm;
};

/// About the number of choices made in writing a piece.
int piece_size(ExpressionView nodes, const Language& language);

/// Merges products and powers of monomials into single leaves, and takes off the root whatever the
/// outer coefficient makes redundant. Returns false if no input is left.
bool normalise(Expression& nodes, const Language& language);

/// From and to ordinary formulas. An exponent that is nearly whole is taken to be so.
Expression to_piece(ExpressionView formula, const Language& language);
Expression to_formula(ExpressionView nodes, const Arithmetic& arithmetic);

}  // namespace lawsmith::projection
