#include <lawsmith/row_loss.hpp>

using namespace lawsmith;

struct Lopsided : RowLoss<Lopsided> {
  double ratio;

  explicit Lopsided(const Settings& settings) : ratio(settings.number("ratio")) {}
  double weight(LossRow row) const { return row.error() < 0 ? ratio : 1; }
  double value(LossRow row) const { return weight(row) * row.error() * row.error(); }
  double slope(LossRow row) const { return 2 * weight(row) * row.error(); }
};

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Lopsided>("lopsided", "Squared error that minds low predictions more.",
                       {{"ratio", 10.0, "How many times more.", above(0)}});
}
