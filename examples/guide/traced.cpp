#include <lawsmith/operator.hpp>

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator("hill", [](auto x, auto half) { return x / (x + half); });
  plugin.add_operator("elu", [](auto x) { return where(x > 0, x, exp(min(x, 0)) - 1); });
}
