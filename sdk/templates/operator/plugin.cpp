#include <lawsmith/operator.hpp>

LAWSMITH_PLUGIN(plugin) {
  // One generic function gives the values, the exact derivatives and the vector code.
  plugin.add_operator("@NAME@", [](auto x) { return x / (1 + abs(x)); });
}
