#include <lawsmith/plugin.hpp>
#include <stdexcept>

LAWSMITH_PLUGIN(plugin) {
  static_cast<void>(plugin);
  throw std::runtime_error("no licence");
}
