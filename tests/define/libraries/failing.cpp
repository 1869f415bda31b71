// Components that work until a search is under way.
#include <atomic>
#include <lawsmith/fitter.hpp>
#include <lawsmith/loss.hpp>
#include <lawsmith/selector.hpp>
#include <stdexcept>

namespace {

using namespace lawsmith;

void wear_out(int lifetime) {
  static std::atomic<int> calls = 0;
  if (++calls > lifetime) throw std::runtime_error("worn out");
}

struct BrittleFitter : Fitter {
  [[nodiscard]] std::size_t tasks() const override { return 4; }
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& /*context*/) const override {
    throw std::runtime_error("worn out");
  }
};

struct BrittleSelector : Selector {
  [[nodiscard]] std::size_t choose(const Front& /*front*/) const override {
    throw std::runtime_error("worn out");
  }
};

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  const auto brittle = [](double x) {
    wear_out(20'000);
    return x * x;
  };
  plugin.add_operator("brittle", brittle);
  plugin.add_operator("brittle_slope", with_derivatives([](double x) { return x * x; },
                                                        [](double) -> double { throw 1; }));
  plugin.add_loss("brittle", [](auto prediction, auto target) {
    wear_out(100'000);
    return abs(prediction - target);
  });
  plugin.add_complexity("brittle", [](ExpressionView formula, const Language& /*language*/) {
    wear_out(2'000);
    return formula.size();
  });
  plugin.add<BrittleFitter>("brittle", "Throws when a task starts.");
  plugin.add<BrittleSelector>("brittle", "Throws when it should choose.");
}
