#pragma once

#include <filesystem>
#include <string_view>

namespace lawsmith::core {

std::string_view version();

/// Where the bundled parts are. A build folder is laid out like an installed prefix.
struct Installation {
  std::filesystem::path prefix;

  [[nodiscard]] std::filesystem::path plugins() const;
  [[nodiscard]] std::filesystem::path default_experiment() const;
};

}  // namespace lawsmith::core
