#pragma once

#include "lawsmith/problem.hpp"
#include "lawsmith/random.hpp"

namespace lawsmith::simplification {

/// A guess may have the right shape and the wrong numbers, whole ones among them. So this frees
/// them all but the exponents, and fits from several starts. Nothing if the guess has no numbers.
std::optional<Expression> with_new_numbers(Expression guess, const Problem& problem, Random& random,
                                           Meter& meter);

}  // namespace lawsmith::simplification
