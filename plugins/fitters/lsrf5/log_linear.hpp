#pragma once

#include <vector>

#include "training_set.hpp"

namespace lawsmith::lsrf5 {

/// The term from a linear fit of ln|y - shift| on the logarithms of the inputs that pay their way.
/// It may have no factors. The shift is in the set's unit.
Term log_linear_term(const TrainingSet& set, double shift);

/// Guesses at the intercept of a single term: 0, and values just outside the target's range.
std::vector<double> likely_shifts(const TrainingSet& set);

}  // namespace lawsmith::lsrf5
