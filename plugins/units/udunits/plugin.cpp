#include <map>

#include "reader.hpp"

namespace lawsmith::udunits {
namespace {

/// For symbols that people often mean otherwise than the SI does.
std::string remark_on(const Unit& unit) {
  static const std::map<std::string, std::string> remarks = {
      {"C", "C is the coulomb; degrees Celsius are degC"},
      {"F", "F is the farad; degrees Fahrenheit are degF"},
      {"a", "a is the are; years are yr"},
      {"gal", "gal is the galileo; gallons are gallon"}};
  for (const UnitFactor& factor : unit.factors) {
    if (const auto found = remarks.find(factor.symbol); found != remarks.end())
      return found->second;
  }
  return {};
}

class Udunits final : public UnitSystem {
 public:
  [[nodiscard]] Unit parse(std::string_view text) const override {
    Unit unit = read_unit(text);
    unit.remark = remark_on(unit);
    return unit;
  }
};

}  // namespace
}  // namespace lawsmith::udunits

LAWSMITH_PLUGIN(plugin) {
  plugin.add<lawsmith::udunits::Udunits>("udunits", "Reads the units of columns with UDUNITS-2.");
}
