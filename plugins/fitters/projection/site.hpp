#pragma once

#include "lawsmith/random.hpp"
#include "lawsmith/regression.hpp"
#include "piece.hpp"

namespace lawsmith::projection {

/// Picks a part of a formula to be searched anew, and returns its root. The part may be some terms
/// of a sum or some factors of a product, which the formula is rearranged to bring together.
std::size_t gather_site(Expression& formula, const Language& language, Random& random);

/// The formula with its exact factors set free, and if asked its exponents too, so that they can
/// give way to a new part.
Expression loosened(ExpressionView formula, bool exponents, const Regression& regression);

/// Role::none for the root.
Role role_above(ExpressionView formula, std::size_t node, const Language& language);

inline bool multiplies(Role role) {
  return role == Role::product || role == Role::quotient || role == Role::negation;
}

}  // namespace lawsmith::projection
