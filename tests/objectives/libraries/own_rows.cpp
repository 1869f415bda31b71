#include <lawsmith/whole_formula.hpp>
#include <stdexcept>

using namespace lawsmith;

/// Ignores the target, and asks for f = 2.5*a*b + 7 through its slopes and one value.
struct FromSlopes : ObjectiveMaker {
  std::unique_ptr<Objective> make(const Regression& table) const override {
    const auto loss = [points = points_in_box(table, 16)](Candidate& formula) {
      const Column<double>& a = points.columns()[0];
      const Column<double>& b = points.columns()[1];
      const auto by_a = formula.slopes(points, 0);
      const auto by_b = formula.slopes(points, 1);
      double sum = std::pow(formula.values(points)[0] - 2.5 * a[0] * b[0] - 7, 2);
      for (std::size_t i = 0; i < points.size(); ++i) {
        sum += std::pow(by_a[i] - 2.5 * b[i], 2) + std::pow(by_b[i] - 2.5 * a[i], 2);
      }
      return sum;
    };
    return minimising(table, loss, RowFit::misleads);
  }
};

struct Fragile : ObjectiveMaker {
  std::unique_ptr<Objective> make(const Regression& table) const override {
    return requiring(table, [](Candidate& candidate) {
      if (candidate.formula().size() > 3) throw std::runtime_error("too long for me");
      return true;
    });
  }
};

LAWSMITH_PLUGIN(plugin) {
  plugin.add<FromSlopes>("from_slopes", "A law known by its derivatives.");
  plugin.add<Fragile>("fragile", "Throws in the middle of a search.");
}
