#include "lawsmith/complexity.hpp"
#include "weighted.hpp"

namespace lawsmith::complexity {

struct Nodes : Complexity {
  [[nodiscard]] int measure(ExpressionView formula, const Language& /*language*/) const override {
    return static_cast<int>(formula.size());
  }
};

struct Depth : Complexity {
  [[nodiscard]] int measure(ExpressionView formula, const Language& /*language*/) const override {
    return static_cast<int>(depth(formula));
  }
};

}  // namespace lawsmith::complexity

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith::complexity;

  plugin.add<Nodes>("nodes", "The number of operators, variables and constants.");
  plugin.add<Weighted>("weighted", "The sum of a weight for each node, rounded to an integer.",
                       Weighted::parameters());
  plugin.add<Depth>("depth", "The number of nodes on the longest path from the root to a leaf.");
}
