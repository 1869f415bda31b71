#pragma once

#include "lawsmith/constant_fitter.hpp"

namespace lawsmith {

/// Smaller formulas that may fit as well once refitted, the likeliest first: in each, a subtree has
/// become a constant or one of its own arguments.
std::vector<Expression> likely_prunings(const Fit& fit, bool at_any_cost, ConstantFitter& fitter,
                                        const Language& language, Meter& meter);

}  // namespace lawsmith
