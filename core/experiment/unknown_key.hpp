#pragma once

#include <string>

#include "experiment/tree.hpp"
#include "lawsmith/error.hpp"
#include "registry/registry.hpp"

namespace lawsmith::core {

/// A Document knows no plugins, so it leaves room for a better hint from a caller that does.
class UnknownKey : public InputError {
 public:
  UnknownKey(const std::string& path, const Place& place, const std::string& hint);

  /// If the key is a component's name, throws an InputError that shows where to write it.
  void point_to_component(const Registry& registry) const;

 private:
  std::string path_;
  Place place_;
};

}  // namespace lawsmith::core
