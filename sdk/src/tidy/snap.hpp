#pragma once

#include "lawsmith/constant_fitter.hpp"
#include "lawsmith/tidier.hpp"

namespace lawsmith {

/// The fit's formula with neat values for the constants whose data allow one, and the others
/// refitted. It may hold any known operator.
Expression snap_constants(const Fit& fit, ConstantFitter& fitter, const TidyOptions& options,
                          const Language& language, Meter& meter);

}  // namespace lawsmith
