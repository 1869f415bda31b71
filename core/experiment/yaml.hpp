#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "experiment/tree.hpp"

namespace lawsmith::core {

inline constexpr std::size_t max_yaml_megabytes = 1;
inline constexpr std::size_t max_yaml_depth = 32;
/// These two count each alias as the copy that it stands for.
inline constexpr std::size_t max_yaml_values = 100'000;
inline constexpr std::size_t max_yaml_expanded_megabytes = 8;

/// Throws InputError for bad syntax, a repeated key, or input past a limit.
Tree parse_yaml(std::string_view text, const std::shared_ptr<const Source>& source);

std::string to_yaml(const Tree& tree);

}  // namespace lawsmith::core
