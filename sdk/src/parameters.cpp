#include "lawsmith/parameters.hpp"

#include <stdexcept>

namespace lawsmith {
namespace {

template <class T>
const T& look_up(const std::map<std::string, Setting>& values, const std::string& name) {
  const auto found = values.find(name);
  if (found == values.end()) throw std::logic_error("parameter '" + name + "' is not declared");
  const T* value = std::get_if<T>(&found->second);
  if (value == nullptr) {
    throw std::logic_error("parameter '" + name + "' is read as another type than its default's");
  }
  return *value;
}

}  // namespace

Settings::Settings(const std::vector<Parameter>& declared) {
  for (const Parameter& parameter : declared) set(parameter.name, parameter.fallback);
}

void Settings::set(const std::string& name, Setting value) { values_[name] = std::move(value); }

bool Settings::flag(const std::string& name) const { return look_up<bool>(values_, name); }

std::int64_t Settings::integer(const std::string& name) const {
  return look_up<std::int64_t>(values_, name);
}

std::size_t Settings::count(const std::string& name) const {
  return static_cast<std::size_t>(integer(name));
}

double Settings::number(const std::string& name) const { return look_up<double>(values_, name); }

const std::string& Settings::text(const std::string& name) const {
  return look_up<std::string>(values_, name);
}

const NameList& Settings::names(const std::string& name) const {
  return look_up<NameList>(values_, name);
}

const NumberMap& Settings::numbers(const std::string& name) const {
  return look_up<NumberMap>(values_, name);
}

}  // namespace lawsmith
