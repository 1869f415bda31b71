#include "units/symbols.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace lawsmith::units {
namespace {

std::string spelled_power(const std::string& symbol, double exponent) {
  if (is_negligible(exponent - 1)) return symbol;
  if (is_negligible(std::remainder(3 * exponent, 1)) && !is_negligible(std::remainder(exponent, 1)))
    return fmt::format("{}^({}/3)", symbol, std::round(3 * exponent));
  return fmt::format("{}^{:.12g}", symbol, exponent);
}

template <class Measure>
Axes measured(const ColumnUnits& units, std::size_t count, Measure measure) {
  Axes axes{count};
  const auto take = [&](const std::optional<Unit>& unit) -> std::optional<Vector> {
    if (!unit) return std::nullopt;
    Vector vector = measure(*unit);
    vector.resize(count);
    if (unit->offset) axes.shiftable.push_back(vector);
    return vector;
  };
  for (const auto& unit : units.inputs) axes.inputs.push_back(take(unit));
  axes.target = take(units.target);
  return axes;
}

}  // namespace

Symbols::Symbols(const ColumnUnits& units) {
  std::vector<UnitFactor> factors;
  std::set<std::string> bases;
  const auto collect = [&](const std::optional<Unit>& unit) {
    if (!unit) return;
    for (const UnitFactor& factor : unit->factors) {
      if (std::ranges::count(texts_, factor.symbol) > 0) continue;
      texts_.push_back(factor.symbol);
      factors.push_back(factor);
      for (const auto& base : factor.bases) bases.insert(base.first);
    }
  };
  collect(units.target);
  for (const auto& unit : units.inputs) collect(unit);
  for (UnitFactor& factor : factors) {
    Vector& meaning = meanings_.emplace_back();
    for (const std::string& base : bases) meaning.push_back(factor.bases[base]);
    meaning.push_back(std::log(factor.scale));
  }

  physical.count = bases.size() + 1;
  const auto meaning_of = [&](const Unit& unit) { return as_physical(as_written(unit)); };
  written = measured(units, texts_.size(), [&](const Unit& unit) { return as_written(unit); });
  dimensions = measured(units, bases.size(), meaning_of);
  physical = measured(units, bases.size() + 1, meaning_of);
}

bool Symbols::need_converting() const {
  const auto is_scaled = [](const std::optional<Vector>& unit) {
    return unit && !is_negligible(unit->back());
  };
  return !physical.shiftable.empty() || is_scaled(physical.target) ||
         std::ranges::any_of(physical.inputs, is_scaled);
}

Vector Symbols::as_written(const Unit& unit) const {
  Vector exponents(texts_.size());
  for (const UnitFactor& factor : unit.factors) {
    const auto place = std::ranges::find(texts_, factor.symbol) - texts_.begin();
    exponents[static_cast<std::size_t>(place)] += factor.exponent;
  }
  return exponents;
}

Vector Symbols::as_physical(const Vector& unit) const {
  Vector meaning(physical.count);
  for (std::size_t i = 0; i < unit.size(); ++i) add_multiple(meanings_[i], unit[i], meaning);
  return meaning;
}

/// Cancels K against degC, and writes N for kg m/s^2 if the table does.
void Symbols::shorten(Vector& unit) const {
  for (std::size_t i = 0; i < unit.size(); ++i) {
    for (std::size_t j = i + 1; j < unit.size(); ++j) {
      if (unit[i] * unit[j] < 0 && are_equal(meanings_[i], meanings_[j]))
        unit[i] += std::exchange(unit[j], 0);
    }
  }
  if (std::ssize(unit) - std::ranges::count_if(unit, is_negligible) < 2) return;
  const Vector meaning = as_physical(unit);
  for (std::size_t i = 0; i < unit.size(); ++i) {
    if (!are_equal(meanings_[i], meaning)) continue;
    std::ranges::fill(unit, 0);
    unit[i] = 1;
    return;
  }
}

std::string Symbols::spell(Vector unit) const {
  if (are_negligible(as_physical(unit))) return {};
  shorten(unit);

  std::string above;
  std::string below;
  int divisors = 0;
  for (std::size_t i = 0; i < unit.size(); ++i) {
    if (is_negligible(unit[i])) continue;
    std::string& side = unit[i] > 0 ? above : below;
    if (!side.empty()) side += ' ';
    side += spelled_power(texts_[i], std::abs(unit[i]));
    divisors += unit[i] < 0 ? 1 : 0;
  }
  if (divisors == 0) return above;
  return fmt::format(fmt::runtime(divisors > 1 ? "{}/({})" : "{}/{}"), above.empty() ? "1" : above,
                     below);
}

}  // namespace lawsmith::units
