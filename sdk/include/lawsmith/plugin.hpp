#pragma once

#include <functional>
#include <map>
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
struct Facts;
struct LossTraits;
struct Operator;

/// The name of the value type that runs have unless they set `values`.
inline constexpr std::string_view real_values = "real";

/// How a primitive operator is written in each export format, with `$1`, `$2`, ... for its
/// arguments: `{{"c", "j0($1)"}, {"sympy", "besselj(0, $1)"}}`.
using Forms = std::map<std::string, std::string>;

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

  /// An operator from a function of 1 to 16 arguments; include lawsmith/operator.hpp.
  /// - A generic one, `[](auto x) { return x / (1 + abs(x)); }`, is called once, with Traced
  ///   values. That gives a definition, and with it exact derivatives and vector speed.
  /// - One of doubles, `[](double x) { return std::cyl_bessel_j(0, x); }`, is called for each row,
  ///   from any thread. It may throw std::domain_error to mean NaN. Its derivatives are central
  ///   differences, good to about 8 digits, unless it is passed as `with_derivatives(f, ...)`.
  template <class Function>
  void add_operator(std::string name, Function function, std::string help = {});
  template <class Function>
  void add_operator(std::string name, Function function, std::string help, Facts facts,
                    Forms forms = {});

  /// A loss from `[](auto prediction, auto target) { ... }`; include lawsmith/loss.hpp. It is
  /// called for each row with Dual numbers, which give its exact slope.
  template <class Function>
  void add_loss(std::string name, Function function, std::string help = {});
  template <class Function>
  void add_loss(std::string name, Function function, std::string help, LossTraits traits);

  /// A measure from `[](ExpressionView formula, const Language& language) { ... }`, which returns
  /// a whole number; include lawsmith/complexity.hpp.
  template <class Function>
  void add_complexity(std::string name, Function function, std::string help = {});

  [[nodiscard]] const std::vector<Component>& components() const { return components_; }

 private:
  /// Offers one object, which has no parameters.
  template <class Interface>
  void add_instance(std::string name, std::string help, std::shared_ptr<const Interface> instance) {
    add({std::string(Interface::kind),
         std::move(name),
         std::move(help),
         {},
         [instance](const Settings& /*settings*/) { return instance; }});
  }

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
