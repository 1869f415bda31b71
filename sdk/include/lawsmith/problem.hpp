#pragma once

#include <optional>
#include <vector>

#include "lawsmith/complexity.hpp"
#include "lawsmith/constraints.hpp"
#include "lawsmith/language.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith {

/// One search's fixed parts. It outlives every task, and any thread may read it.
struct Problem {
  const Language& language;
  const Objective& objective;
  const Complexity& complexity;
  Constraints constraints;
  std::vector<Expression> guesses;  ///< Formulas that the user suggests.

  /// The formula's complexity, if it keeps to the allowed operators and every constraint.
  [[nodiscard]] std::optional<int> admits(ExpressionView formula) const;
};

}  // namespace lawsmith
