#pragma once

#include <vector>

#include "lawsmith/language.hpp"

namespace lawsmith::simplification {

/// For each sum whose terms all have a free coefficient, the formula with one of them taken out in
/// front. What is left inside are ratios, which may be neat though no coefficient is.
std::vector<Expression> with_a_coefficient_outside(ExpressionView formula,
                                                   const Language& language);

}  // namespace lawsmith::simplification
