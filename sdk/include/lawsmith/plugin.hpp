#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "lawsmith/abi.hpp"
#include "lawsmith/parameters.hpp"

namespace lawsmith {

class Language;
struct Operator;

/// The name of the value type that runs have unless they set `values`.
inline constexpr std::string_view real_values = "real";

/// Something that an experiment can name. A kind is an interface with a static member `kind`.
struct Component {
  std::string kind;
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  /// Returns a pointer to the kind's interface. It may throw InputError about its settings.
  std::function<std::shared_ptr<const void>(const Settings&)> make;
  /// The value type that an operator or a loss works on. Each type has its own names for these.
  std::string value_type{real_values};
};

/// What one library offers. The host hands it to the body of LAWSMITH_PLUGIN, once.
class Plugin {
 public:
  /// Offers `Type`, which implements one kind's interface and is built from Settings or nothing.
  /// If it has a static member `value_type`, it is offered for the value type of that name.
  template <class Type>
  void add(std::string name, std::string help, std::vector<Parameter> parameters = {}) {
    auto make = [](const Settings& settings) -> std::shared_ptr<const typename Type::Interface> {
      if constexpr (std::is_constructible_v<Type, const Settings&>) {
        return std::make_shared<Type>(settings);
      } else {
        return std::make_shared<Type>();
      }
    };
    add({std::string(Type::kind), std::move(name), std::move(help), std::move(parameters), make});
    if constexpr (requires { std::string(Type::value_type); }) {
      components_.back().value_type = Type::value_type;
    }
  }
  void add(Component component) { components_.push_back(std::move(component)); }
  void add_operator(Operator record);

  [[nodiscard]] const std::vector<Component>& components() const { return components_; }

 private:
  std::vector<Component> components_;
};

}  // namespace lawsmith

/// Defines a library's one exported symbol: `LAWSMITH_PLUGIN(plugin) { plugin.add...; }`
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name.
#define LAWSMITH_PLUGIN(plugin)                                                               \
  static void lawsmith_describe(::lawsmith::Plugin& plugin);                                  \
  extern "C" __attribute__((visibility("default")))                                           \
  const ::lawsmith::PluginEntry lawsmith_plugin = {                                           \
      ::lawsmith::abi_version, ::lawsmith::standard_library_fingerprint, &lawsmith_describe}; \
  static void lawsmith_describe(::lawsmith::Plugin& plugin)
// NOLINTEND(bugprone-macro-parentheses)
