#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lawsmith/language.hpp"
#include "lawsmith/plugin.hpp"

namespace lawsmith::test {

/// The components of the plugin libraries in the build folder.
const std::vector<Component>& bundled_components();

std::shared_ptr<const void> make_bundled(std::string_view kind, const std::string& name,
                                         const std::map<std::string, Setting>& settings);

template <class Interface>
std::shared_ptr<const Interface> bundled(const std::string& name,
                                         const std::map<std::string, Setting>& settings = {}) {
  return std::static_pointer_cast<const Interface>(make_bundled(Interface::kind, name, settings));
}

std::vector<Operator> bundled_operators();

/// A language that knows every bundled operator.
Language make_language(std::vector<std::string> variables,
                       const std::vector<std::string>& allowed = {"add", "sub", "mul", "div", "pow",
                                                                  "neg", "square", "sqrt", "exp",
                                                                  "log", "sin", "cos"});

}  // namespace lawsmith::test
