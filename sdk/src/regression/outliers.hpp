#pragma once

#include "lawsmith/regression.hpp"

namespace lawsmith {

/// The nats that a formula's data save if a few rows may be outliers, with a scale of their own.
/// With one scale, gross outliers set it, and the law then seems hardly better than a constant.
/// It is 0 unless the loss grows as the error does. `mean_loss` is the formula's, on `sample`.
double saving_by_outliers(ExpressionView formula, double mean_loss, const Regression& regression,
                          const Sample<double>& sample, Meter& meter);

}  // namespace lawsmith
