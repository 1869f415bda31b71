// Fitters with one fault each, but for the first.
#include <chrono>
#include <thread>

#include "lawsmith/fitter.hpp"

namespace {

using namespace lawsmith;

enum class Flaw : std::uint8_t { none, forgets, overspends, counts_nothing, hangs, shares };

std::atomic<std::size_t> shared_steps = 0;

/// Scores a product of one more factor in each round.
template <Flaw flaw>
struct Multiplying : Task {
  explicit Multiplying(TaskContext& host) : context(host) {}
  Next round() override {
    if (flaw == Flaw::hangs) std::this_thread::sleep_for(std::chrono::hours(1));
    if (flaw == Flaw::counts_nothing) return Next::more;
    const Problem& problem = context.problem();
    steps = flaw == Flaw::shares ? ++shared_steps : steps + 1;
    Expression formula{variable(0)};
    for (std::size_t i = 0; i < steps % 7; ++i) {
      formula.push_back(variable(1));
      push_operation(formula, *problem.language.find(Role::product), 2);
    }
    const auto scorer = problem.objective.scorer({}, context.meter());
    for (int i = 0; i < 500 && (flaw == Flaw::overspends || context.active()); ++i)
      scorer->loss(formula);
    return Next::more;
  }
  void persist(Archive& archive) override {
    if (flaw != Flaw::forgets) archive(steps);
  }

  TaskContext& context;
  std::size_t steps = 0;
};

template <Flaw flaw>
struct Flawed : Fitter {
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<Multiplying<flaw>>(context);
  }
};

}  // namespace

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Flawed<Flaw::none>>("sound", "");
  plugin.add<Flawed<Flaw::forgets>>("forgets", "");
  plugin.add<Flawed<Flaw::overspends>>("overspends", "");
  plugin.add<Flawed<Flaw::counts_nothing>>("counts_nothing", "");
  plugin.add<Flawed<Flaw::hangs>>("hangs", "");
  plugin.add<Flawed<Flaw::shares>>("shares", "");
}
