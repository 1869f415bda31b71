#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lawsmith/problem.hpp"
#include "lawsmith/unit.hpp"

namespace lawsmith {

/// The exponent of each base unit that occurs in a table.
using Dimensions = std::vector<double>;

/// A column without a unit may have any one.
struct ColumnUnits {
  std::vector<std::optional<Unit>> inputs;  ///< One for each variable of the Language.
  std::optional<Unit> target;
  /// If so, a free constant may only convert, as from mm to m, or shift a scale such as Celsius.
  bool dimensionless_constants = false;
};

/// Allows a formula if its free constants can be given units that make it consistent. Millimetres
/// and metres count as different units. An exact constant has none, except that 0 has any.
class UnitConsistency final : public FormulaRule {
 public:
  /// The language must outlive it.
  UnitConsistency(const Language& language, ColumnUnits units);
  ~UnitConsistency() override;

  [[nodiscard]] bool allows(ExpressionView formula) const override;
  /// Frees exact constants, and inserts as few coefficients of 1 as it can, to carry units.
  [[nodiscard]] std::optional<Expression> mended(ExpressionView formula) const override;

  /// The unit of each free constant of an allowed formula, from left to right, in the symbols of
  /// the columns' units. It is empty for a pure number, and where it rests on an unknown unit.
  [[nodiscard]] std::vector<std::string> constant_units(ExpressionView formula) const;

  [[nodiscard]] const ColumnUnits& units() const;
  /// For these three, nothing stands for unknown.
  [[nodiscard]] const std::optional<Dimensions>& input_dimensions(std::size_t column) const;
  [[nodiscard]] const std::optional<Dimensions>& target_dimensions() const;
  /// Those of any formula, with its constants taken as pure numbers. Nothing if it is inconsistent.
  [[nodiscard]] std::optional<Dimensions> dimensions_of(ExpressionView formula) const;
  /// Whether some product of powers of the inputs could have the target's dimensions.
  [[nodiscard]] bool can_reach_target() const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace lawsmith
