#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lawsmith/complexity.hpp"
#include "lawsmith/constraints.hpp"
#include "lawsmith/language.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith {

/// Something that every formula of a search must keep to, such as units or a template.
/// Any thread may call it at any time.
class FormulaRule {
 public:
  virtual ~FormulaRule() = default;
  [[nodiscard]] virtual bool allows(ExpressionView formula) const = 0;
  /// For a formula that it does not allow: one that it does, with the same or nearly the same
  /// values, if it knows of one.
  [[nodiscard]] virtual std::optional<Expression> mended(ExpressionView /*formula*/) const {
    return std::nullopt;
  }
};

/// One search's fixed parts. It outlives every task, and any thread may read it.
struct Problem {
  const Language& language;
  const Objective& objective;
  const Complexity& complexity;
  Constraints constraints;
  std::vector<Expression> guesses;  ///< Formulas that the user suggests.
  std::vector<std::shared_ptr<const FormulaRule>> rules;

  /// The formula's complexity, if it keeps to the allowed operators, constraints and rules.
  [[nodiscard]] std::optional<int> admits(ExpressionView formula) const;
  /// The formula as it is if it is admitted, or as the rules mend it if that is.
  [[nodiscard]] std::optional<Expression> admissible(ExpressionView formula) const;

  /// The rule of this type, for a fitter that can make use of it; null if there is none.
  template <class Type>
  [[nodiscard]] const Type* rule() const {
    for (const auto& each : rules) {
      if (const auto* found = dynamic_cast<const Type*>(each.get())) return found;
    }
    return nullptr;
  }
};

}  // namespace lawsmith
