#include "base/installation.hpp"

namespace lawsmith::core {

std::string_view version() { return LAWSMITH_VERSION; }

std::filesystem::path Installation::plugins() const { return prefix / LAWSMITH_PLUGIN_DIR; }

std::filesystem::path Installation::default_experiment() const {
  return prefix / LAWSMITH_CONFIG_DIR / "default.yaml";
}

}  // namespace lawsmith::core
