#include "experiment/unknown_key.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "experiment/keys.hpp"
#include "experiment/values.hpp"
#include "experiment/yaml.hpp"

namespace lawsmith::core {
namespace {

InputError refusal_of_key(const std::string& path, const Place& place, const std::string& hint) {
  try {
    place.fail(fmt::format("an experiment has no key {}.{}", in_quotes(path), hint));
  } catch (const InputError& error) {
    return error;
  }
}

/// "`preprocess: [name]`, or with a parameter `preprocess: [{name: {keep: 5}}]`".
std::string how_to_write(const Key& key, const Component& component) {
  if (key.kind == Operator::kind) return fmt::format("`{}: [..., {}]`", key.path, component.name);
  const auto under_key = [&](const std::string& item) {
    return fmt::format("`{}: {}`", key.path,
                       key.holds == Holds::components ? '[' + item + ']' : item);
  };
  if (component.parameters.empty()) return under_key(component.name);
  const Parameter& first = component.parameters.front();
  return fmt::format("{}, or with a parameter {}", under_key(component.name),
                     under_key(fmt::format("{{{}: {{{}: {}}}}}", component.name, first.name,
                                           to_yaml(to_tree(first.fallback)))));
}

}  // namespace

UnknownKey::UnknownKey(const std::string& path, const Place& place, const std::string& hint)
    : InputError(refusal_of_key(path, place, hint)), path_(path), place_(place) {}

void UnknownKey::point_to_component(const Registry& registry) const {
  const std::string name = path_.substr(0, path_.find('.'));
  // A section is no slip, though a component may share its name.
  for (const Key& key : experiment_keys()) {
    if (key.path.starts_with(name + '.')) return;
  }
  for (const Key& key : experiment_keys()) {
    const Registered* component = registry.find(key.kind, name);
    if (component == nullptr) continue;
    throw refusal_of_key(
        path_, place_,
        fmt::format(" To use {}, write {}.", in_quotes(name), how_to_write(key, *component)));
  }
}

}  // namespace lawsmith::core
