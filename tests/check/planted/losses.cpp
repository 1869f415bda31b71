// Losses, complexity measures and a selector with one fault each.
#include <atomic>

#include "lawsmith/complexity.hpp"
#include "lawsmith/row_loss.hpp"
#include "lawsmith/selector.hpp"

namespace {

using namespace lawsmith;

std::atomic<int> calls = 0;

struct WrongSlope : RowLoss<WrongSlope> {
  static double value(LossRow row) { return row.error() * row.error(); }
  static double slope(LossRow row) { return row.error(); }
};

struct Forgiving : Loss {
  void values(const LossRows& /*rows*/, std::span<double> result) const override {
    for (double& value : result) value = 0;
  }
  void slopes(const LossRows& rows, std::span<double> result) const override {
    values(rows, result);
  }
};

struct Worded : Forgiving {
  static constexpr std::string_view value_type = "words";
};

struct PastTheEnd : Selector {
  [[nodiscard]] std::size_t choose(const Front& front) const override {
    return front.entries().size();
  }
};

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  plugin.add_loss("keeps_state", [](auto p, auto t) { return square(p - t) + 1e-9 * ++calls; });
  plugin.add<WrongSlope>("wrong_slope", "");
  plugin.add<Forgiving>("accepts_nan", "");
  plugin.add<Worded>("not_real", "");
  const auto absolute = [](auto p, auto t) { return abs(p - t); };
  plugin.add_loss("false_quadratic", absolute, "", {.quadratic = true});
  plugin.add_loss("false_normal", absolute, "", {.likelihood = Likelihood::normal});
  plugin.add_loss("false_power", absolute, "", {.likelihood = Likelihood::unknown_scale});
  plugin.add_loss("false_sigma", absolute, "", {.uses_sigma = true});
  plugin.add_loss("upside_down", [](auto p, auto t) { return -abs(p - t); });

  plugin.add_complexity("drifts", [](ExpressionView, const Language&) { return ++calls; });
  plugin.add_complexity("negative", [](ExpressionView formula, const Language&) {
    return static_cast<int>(formula.size()) - 2;
  });
  plugin.add_complexity(
      "by_id", [](ExpressionView formula, const Language&) { return formula.back().index; });
  plugin.add<PastTheEnd>("past_the_end", "");
}
