#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace lawsmith {

using NameList = std::vector<std::string>;
using NumberMap = std::map<std::string, double>;
using Setting = std::variant<bool, std::int64_t, double, std::string, NameList, NumberMap>;

/// What a setting must satisfy. Bounds apply to numbers, also those in a NumberMap.
struct Rule {
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  bool open = false;  ///< The bounds themselves are excluded.
  NameList choices;   ///< If not empty, the only texts allowed.
};

inline Rule at_least(double lowest) { return {.lowest = lowest}; }
inline Rule above(double lowest) { return {.lowest = lowest, .open = true}; }
inline Rule between(double lowest, double highest) {
  return {.lowest = lowest, .highest = highest};
}
inline Rule one_of(NameList choices) { return {.choices = std::move(choices)}; }

/// One declared parameter. Validation, messages and `lawsmith plugins NAME` all come from this.
struct Parameter {
  std::string name;
  Setting fallback;  ///< The default, which also fixes the type: write 4 or 4.0.
  std::string help;
  Rule rule;
};

/// A component's parameters, checked and with every default filled in.
/// Asking for an undeclared name, or by the wrong type, throws std::logic_error.
class Settings {
 public:
  Settings() = default;
  explicit Settings(const std::vector<Parameter>& declared);

  void set(const std::string& name, Setting value);
  [[nodiscard]] const std::map<std::string, Setting>& all() const { return values_; }

  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::int64_t integer(const std::string& name) const;
  /// An integer whose rule excludes negative values.
  [[nodiscard]] std::size_t count(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;
  [[nodiscard]] const NameList& names(const std::string& name) const;
  [[nodiscard]] const NumberMap& numbers(const std::string& name) const;

 private:
  std::map<std::string, Setting> values_;
};

}  // namespace lawsmith
