#include <lawsmith/vector_operator.hpp>

LAWSMITH_VECTOR_PLUGIN(operators) {
  operators.add(
      {.name = "sigmoid", .help = "1/(1 + exp(-x))"}, [](auto x) { return 1 / (1 + exp(-x)); },
      [](auto /*x*/, auto f) { return f * (1 - f); });
}
