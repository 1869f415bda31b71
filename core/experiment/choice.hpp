#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "experiment/tree.hpp"
#include "registry/registry.hpp"

namespace lawsmith::core {

/// A component that an experiment names, as `name` or `name: {parameters}`.
struct Choice {
  const Registered* component = nullptr;
  Settings settings;
  Place place;
  bool is_default = false;

  [[nodiscard]] const std::string& name() const { return component->name; }
  /// "the fitter 'name'".
  [[nodiscard]] std::string title() const;
  /// As an experiment writes it, with every parameter.
  [[nodiscard]] Tree filled_in() const;

  template <class Interface>
  [[nodiscard]] std::shared_ptr<const Interface> make() const {
    return std::static_pointer_cast<const Interface>(
        call([&] { return component->make(settings); }));
  }

  /// Calls into the component. What that throws is thrown again, with the place and the name.
  template <class Call>
  auto call(Call&& action) const -> decltype(action()) {
    try {
      return action();
    } catch (...) {
      rethrow_named();
    }
  }
  /// The same for a call that other components make. It throws only ComponentFailure.
  template <class Call>
  auto call_in_search(Call&& action) const -> decltype(action()) {
    try {
      return action();
    } catch (...) {
      rethrow_as_failure();
    }
  }

 private:
  [[noreturn]] void rethrow_as_failure() const;
  [[noreturn]] void rethrow_named() const;
};

/// The name in `name` or `name: {parameters}`; empty for any other value.
std::string_view chosen_name(const Tree& value);

const Registered& find_component(const Registry& registry, std::string_view kind,
                                 std::string_view name, const Place& place);
Choice read_choice(const Tree& value, std::string_view kind, const Registry& registry);
/// A list of them. A default that is not installed is left out, with a note.
std::vector<Choice> read_choices(const Tree& value, std::string_view kind, const Registry& registry,
                                 std::vector<std::string>& notes);

/// An operator by its name or by its symbol, such as "+".
Operator read_operator(std::string_view name, const Place& place, const Registry& registry,
                       std::span<const Operator> defined);

}  // namespace lawsmith::core
