#pragma once

#include <vector>

#include "lawsmith/column.hpp"
#include "lawsmith/language.hpp"

namespace lawsmith {

/// Formulas of fewer nodes that may do as well, from the shortest up, for a value type of which no
/// algebra is known. An operation gives way to one of its arguments, or to its value in the first
/// row of the inputs.
std::vector<Expression> shorter_forms(ExpressionView formula, const Language& language,
                                      Inputs inputs);

}  // namespace lawsmith
