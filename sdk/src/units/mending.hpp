#pragma once

#include "units/equations.hpp"

namespace lawsmith::units {

/// The formula with the same values and free constants wherever units need them, if there is one.
std::optional<Expression> with_carriers(ExpressionView formula, const Actions& actions,
                                        const Axes& axes);

}  // namespace lawsmith::units
