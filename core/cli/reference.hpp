#pragma once

#include <string>

#include "experiment/document.hpp"
#include "registry/registry.hpp"

namespace lawsmith::cli {

/// "operator", or "complex operator".
std::string kind_of(const Component& component);
std::string on_one_line(const core::Tree& value);

/// The manual's reference page: every key with its default, and every component.
void print_reference(const core::Document& defaults, const core::Registry& registry);

}  // namespace lawsmith::cli
