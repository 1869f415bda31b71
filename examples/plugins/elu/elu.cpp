#include <lawsmith/vector_operator.hpp>

// Hand-written kernels: one pass over the rows for the value, and one for the derivative.
LAWSMITH_VECTOR_PLUGIN(operators) {
  operators.add(
      {.name = "elu", .help = "x above 0, and e^x - 1 below"},
      [](auto x) { return select(x > 0, x, exp(x) - 1); },
      [](auto x, auto value) { return select(x > 0, 1, value + 1); });
}
