#include <lawsmith/vector_operator.hpp>

LAWSMITH_VECTOR_PLUGIN(operators) {
  operators.add(
      {.name = "softsign", .help = "x/(1 + abs(x))", .facts = {.parity = lawsmith::Parity::odd}},
      [](auto x) { return x / (1 + abs(x)); },
      [](auto x, auto /*value*/) { return 1 / ((1 + abs(x)) * (1 + abs(x))); });
}
