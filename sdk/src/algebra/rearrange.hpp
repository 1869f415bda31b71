#pragma once

#include "algebra/algebra.hpp"

// Each of these rewrites a form at every level, and keeps its value wherever that is defined.
namespace lawsmith::algebra {

/// Leaves a product alone if it would give too many terms.
Ref multiply_out(Algebra& algebra, Ref form);
Ref take_out_common_factors(Algebra& algebra, Ref form);
Ref over_common_denominator(Algebra& algebra, Ref form);
Ref group_by_shared_factor(Algebra& algebra, Ref form);
/// x^2 - 2*x*y + y^2 as (x - y)^2, where the coefficients are exact.
Ref recognise_squares(Algebra& algebra, Ref form);

}  // namespace lawsmith::algebra
