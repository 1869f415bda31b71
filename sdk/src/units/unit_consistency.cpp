#include "lawsmith/unit_consistency.hpp"

#include "units/mending.hpp"
#include "units/symbols.hpp"

namespace lawsmith {
namespace {

/// Every candidate of a search is checked, so the check must not allocate.
units::Equations& equations_of_thread() {
  thread_local units::Equations equations;
  return equations;
}

}  // namespace

struct UnitConsistency::Parts {
  Parts(const Language& language, ColumnUnits given)
      : columns(std::move(given)), actions(language), symbols(columns) {}

  [[nodiscard]] bool keeps_constants_dimensionless(ExpressionView formula) const {
    return equations_of_thread().pose_for_target(formula, actions, symbols.dimensions,
                                                 units::Carriers::none);
  }

  ColumnUnits columns;
  units::Actions actions;
  units::Symbols symbols;
  bool converts = symbols.need_converting();
};

UnitConsistency::UnitConsistency(const Language& language, ColumnUnits units)
    : parts_(std::make_unique<Parts>(language, std::move(units))) {}

UnitConsistency::~UnitConsistency() = default;

bool UnitConsistency::allows(ExpressionView formula) const {
  if (units().dimensionless_constants) {
    if (!parts_->keeps_constants_dimensionless(formula)) return false;
    if (!parts_->converts) return true;
  }
  return equations_of_thread().pose_for_target(formula, parts_->actions, parts_->symbols.physical,
                                               units::Carriers::free_constants);
}

std::optional<Expression> UnitConsistency::mended(ExpressionView formula) const {
  if (units().dimensionless_constants && !parts_->keeps_constants_dimensionless(formula))
    return std::nullopt;
  return units::with_carriers(formula, parts_->actions, parts_->symbols.physical);
}

std::vector<std::string> UnitConsistency::constant_units(ExpressionView formula) const {
  // Where N is added to kg m/s^2 these axes show a fault, but the solution is not touched by it.
  units::Equations equations;
  equations.pose_for_target(formula, parts_->actions, parts_->symbols.written,
                            units::Carriers::free_constants);
  std::vector<std::string> texts(count_free_constants(formula));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (const auto unit = equations.unit_of_constant(i)) texts[i] = parts_->symbols.spell(*unit);
  }
  return texts;
}

const ColumnUnits& UnitConsistency::units() const { return parts_->columns; }

const std::optional<Dimensions>& UnitConsistency::input_dimensions(std::size_t column) const {
  return parts_->symbols.dimensions.inputs[column];
}

const std::optional<Dimensions>& UnitConsistency::target_dimensions() const {
  return parts_->symbols.dimensions.target;
}

std::optional<Dimensions> UnitConsistency::dimensions_of(ExpressionView formula) const {
  units::Equations& equations = equations_of_thread();
  if (!equations.pose(formula, parts_->actions, parts_->symbols.dimensions, units::Carriers::none))
    return std::nullopt;
  return equations.unit_of_formula();
}

bool UnitConsistency::can_reach_target() const {
  const units::Axes& axes = parts_->symbols.dimensions;
  units::Echelon span;
  span.reset(axes.count, axes.count);
  for (std::optional<Dimensions> input : axes.inputs) {
    if (!input) return true;
    span.add(*input);
  }
  std::optional<Dimensions> target = axes.target;
  return !target || !span.add(*target);
}

}  // namespace lawsmith
