#include <lawsmith/operator.hpp>

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator("squash", [](auto x) { return x / (1 + abs(x)); });
}
