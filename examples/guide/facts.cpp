#include <lawsmith/operator.hpp>

LAWSMITH_PLUGIN(plugin) {
  plugin.add_operator("hypot", [](auto x, auto y) { return sqrt(x * x + y * y); },
                      "The length of the vector (x, y)",
                      {.commutative = true, .associative = true, .non_negative = true});
}
