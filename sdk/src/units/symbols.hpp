#pragma once

#include <string>

#include "lawsmith/unit_consistency.hpp"
#include "units/equations.hpp"

namespace lawsmith::units {

/// The symbols that a table's units are written in, and the three ways to measure those units.
class Symbols {
 public:
  explicit Symbols(const ColumnUnits& units);

  Axes written;     ///< An axis for each symbol.
  Axes dimensions;  ///< An axis for each base unit.
  Axes physical;    ///< The same, and one for the logarithm of the scale.

  /// Whether units of equal dimensions may yet need a constant between them.
  [[nodiscard]] bool need_converting() const;
  /// The text of a unit on the written axes, such as `J/(kg K)`; empty if it comes to 1.
  [[nodiscard]] std::string spell(Vector unit) const;

 private:
  [[nodiscard]] Vector as_written(const Unit& unit) const;
  [[nodiscard]] Vector as_physical(const Vector& unit) const;

  void shorten(Vector& unit) const;

  std::vector<std::string> texts_;
  std::vector<Vector> meanings_;  // On the physical axes.
};

}  // namespace lawsmith::units
