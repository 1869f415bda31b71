#include "lawsmith/complexity.hpp"
#include "lawsmith/description.hpp"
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

struct DescriptionLength : Complexity {
  [[nodiscard]] int measure(ExpressionView formula, const Language& language) const override {
    // In this unit a formula's length is about its number of nodes, so `max_size` means the same.
    constexpr double nats_per_unit = 2.5;
    constexpr double two_digits = 4.6;
    const auto constants = static_cast<double>(count_free_constants(formula));
    return static_cast<int>(
        std::ceil((structure_length(formula, language) + two_digits * constants) / nats_per_unit));
  }
};

}  // namespace lawsmith::complexity

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith::complexity;

  plugin.add<Nodes>("nodes", "The number of operators, variables and constants.");
  plugin.add<Weighted>("weighted", "The sum of a weight for each node, rounded to an integer.",
                       Weighted::parameters());
  plugin.add<DescriptionLength>("description_length",
                                "The cost of writing the formula down: little for products and "
                                "small fractions, much for functions and free constants.");
  plugin.add<Depth>("depth", "The number of nodes on the longest path from the root to a leaf.");
}
