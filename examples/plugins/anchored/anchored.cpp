#include <lawsmith/whole_formula.hpp>

using namespace lawsmith;

struct Anchored : ObjectiveMaker {
  explicit Anchored(const Settings& settings) : slope(settings.number("slope")) {}

  std::unique_ptr<Objective> make(const Regression& table) const override {
    Points origin;
    origin.add(std::vector<double>(table.language().variables().size(), 0.0));
    return minimising(table, [this, origin, x = input_index(table, "x")](Candidate& formula) {
      const double value = formula.values(origin)[0];
      const double slope_error = formula.slopes(origin, x)[0] - slope;
      return formula.row_loss() + value * value + slope_error * slope_error;
    });
  }
  double slope;
};

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Anchored>("anchored", "Prefers formulas that leave the origin with a known slope.",
                       {{"slope", 1.0, "The derivative by x at the origin."}});
}
