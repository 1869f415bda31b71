#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// One name in a unit, such as the `min` of `mm/min^2`.
struct UnitFactor {
  std::string symbol;  ///< As the user wrote it.
  double exponent = 1;
  /// The symbol stands for `scale` times these powers of base units. Angles have none.
  std::map<std::string, double> bases;
  double scale = 1;
};

/// A product of factors; that of none is a pure number.
struct Unit {
  std::vector<UnitFactor> factors;
  /// Only if its zero is a convention: what must be added to count from the true zero, as 273.15
  /// for degrees Celsius, or 0 where there is no true zero, as for dates.
  std::optional<double> offset;
  std::string remark;  ///< For the user, if the text may well have been meant otherwise.
};

/// Reads the text of units.
class UnitSystem {
 public:
  using Interface = UnitSystem;
  static constexpr std::string_view kind = "units";

  virtual ~UnitSystem() = default;
  /// Throws InputError with the cause alone: the caller adds the text and its place.
  [[nodiscard]] virtual Unit parse(std::string_view text) const = 0;
};

}  // namespace lawsmith
