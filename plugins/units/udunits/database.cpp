#include "database.hpp"

#include <dlfcn.h>
#include <udunits2.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <memory>
#include <mutex>

#include "lawsmith/error.hpp"

namespace lawsmith::udunits {
namespace {

using Handle = std::unique_ptr<ut_unit, decltype(&ut_free)>;

/// Common symbols that UDUNITS lacks, or would split into a prefix and a rare unit: `mph` would be
/// the milliphot, and `pH` the picohenry. They take prefixes like any other.
constexpr auto more_symbols = std::to_array<std::pair<const char*, const char*>>(
    {{"deg", "degree"}, {"Nm", "N m"},      {"Wh", "W h"},       {"Ah", "A h"},   {"mph", "mile/h"},
     {"kph", "km/h"},   {"kmh", "km/h"},    {"M", "mol/L"},      {"Da", "u"},     {"AU", "au"},
     {"pc", "parsec"},  {"cP", "mPa s"},    {"secs", "s"},       {"mins", "min"}, {"hrs", "h"},
     {"yrs", "yr"},     {"wt%", "percent"}, {"vol%", "percent"}, {"pH", "1"},     {"dB", "1"},
     {"dBA", "1"},      {"°K", "K"},        {"ºC", "degC"},      {"ºF", "degF"}});

/// This library is PREFIX/lib/lawsmith/plugins/on_demand/units/udunits.so.
std::filesystem::path bundled_database() {
  Dl_info library{};
  dladdr(&more_symbols, &library);
  return std::filesystem::path(library.dli_fname).parent_path() /
         "../../../../../share/udunits/udunits2.xml";
}

ut_system* read_database() {
  ut_set_error_message_handler(ut_ignore);
  const std::filesystem::path bundled = bundled_database();
  const char* const file = std::filesystem::exists(bundled) ? bundled.c_str() : nullptr;
  ut_system* const system = ut_read_xml(file);
  if (system == nullptr) {
    ut_status source{};
    throw InputError(std::string("UDUNITS cannot read its database, ") +
                     ut_get_path_xml(file, &source) + '.');
  }
  for (const auto& [symbol, meaning] : more_symbols) {
    const Handle unit(ut_parse(system, meaning, UT_UTF8), ut_free);
    ut_map_symbol_to_unit(symbol, UT_UTF8, unit.get());
  }
  return system;
}

void take_apart(const ut_unit* unit, Unit& result);

ut_status take_base(const ut_unit* base, int power, Unit& result) {
  if (ut_is_dimensionless(base) == 0) result.factors[0].bases[ut_get_name(base, UT_ASCII)] += power;
  return UT_SUCCESS;
}

void take_apart(const ut_unit* unit, Unit& result) {
  static const ut_visitor visitor{
      [](const ut_unit* base, void* to) { return take_base(base, 1, *static_cast<Unit*>(to)); },
      [](const ut_unit*, int count, const ut_unit* const* bases, const int* powers, void* to) {
        for (int i = 0; i < count; ++i) take_base(bases[i], powers[i], *static_cast<Unit*>(to));
        return UT_SUCCESS;
      },
      [](const ut_unit*, double scale, const ut_unit* underlying, double offset, void* to) {
        Unit& whole = *static_cast<Unit*>(to);
        whole.factors[0].scale *= scale;
        if (offset != 0) whole.offset = offset;
        take_apart(underlying, whole);
        return UT_SUCCESS;
      },
      [](const ut_unit*, const ut_unit* time, double /*origin*/, void* to) {
        static_cast<Unit*>(to)->offset = 0;
        take_apart(time, *static_cast<Unit*>(to));
        return UT_SUCCESS;
      },
      // A level is the logarithm of a ratio, and so a pure number.
      [](const ut_unit*, double, const ut_unit*, void*) { return UT_SUCCESS; }};
  ut_accept_visitor(unit, &visitor, &result);
}

}  // namespace

Unit look_up(const std::string& text) {
  // The parser of UDUNITS keeps its state in globals.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  static const ut_system* const system = read_database();

  const Handle unit(ut_parse(system, text.c_str(), UT_UTF8), ut_free);
  Unit result{{{.symbol = text}}};
  if (unit) take_apart(unit.get(), result);
  const double scale = result.factors[0].scale;
  if (!unit || !std::isnormal(scale) || scale < 0 || !std::isfinite(result.offset.value_or(0)))
    throw InputError("UDUNITS does not know '" + text + "'.");
  return result;
}

}  // namespace lawsmith::udunits
