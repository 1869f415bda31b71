#pragma once

#include <optional>

#include "training_set.hpp"

namespace lawsmith::lsrf5 {

/// A trained network in the table's own units, with free coefficients and exponents. The exponents
/// of inputs with negative values are exact. Returns nothing if it has no terms, or a coefficient
/// is out of range.
std::optional<Expression> to_formula(const Network& network, const TrainingSet& set,
                                     const Language& language);

}  // namespace lawsmith::lsrf5
