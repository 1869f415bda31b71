#pragma once

#include <filesystem>

#include "lawsmith/abi.hpp"

namespace lawsmith::core {

/// Loads a library for good, and checks that it matches this host. The path must be absolute.
/// Returns null if it is no plugin; throws InputError if it cannot be used.
const PluginEntry* load_library(const std::filesystem::path& file);

std::filesystem::path program_location();

}  // namespace lawsmith::core
