#pragma once

#include "lawsmith/regression.hpp"

namespace lawsmith {

/// Whether the formula runs off to infinity on the line between two rows of the sample, where a
/// denominator changes sign. A removable singularity, as in sin(x)/x, does not count.
bool has_pole(ExpressionView formula, const Regression& regression, const Sample<double>& sample);

/// Whether a periodic function goes through more periods than there are rows to show them.
bool is_undersampled(ExpressionView formula, const Regression& regression,
                     const Sample<double>& sample);

}  // namespace lawsmith
