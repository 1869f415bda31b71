#include "lawsmith/operator.hpp"

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator("softsign", [](auto x) { return x / (2 + abs(x)); });
}
