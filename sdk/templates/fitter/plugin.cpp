#include <lawsmith/fitter.hpp>
#include <lawsmith/variation.hpp>

using namespace lawsmith;

/// Climbs from a random formula by small edits, and starts again when it is stuck.
struct Climb : Task {
  TaskContext& context;
  std::size_t patience;
  const Problem& problem = context.problem();
  std::unique_ptr<Scorer> scorer = problem.objective.scorer({.rows = 256}, context.meter());
  Variation variation{problem.language, [this](Random& random) { return leaf(random); }};
  Expression best;  // From here on, the state that `persist` must list.
  double best_cost = 0;
  std::size_t failures = 0;

  Climb(TaskContext& host, std::size_t tries) : context(host), patience(tries) {}
  void persist(Archive& archive) override { archive(best, best_cost, failures); }
  Next round() override {
    while (context.active()) step(context.random());
    return Next::more;
  }
  Node leaf(Random& random) const {
    if (random.chance(0.3)) return free_constant(problem.language.values().draw(random));
    return variable(random.below(problem.language.variables().size()));
  }
  void step(Random& random) {
    if (++failures > patience) best.clear();
    Expression formula = best;
    if (best.empty()) variation.grow(formula, 2, random);
    constexpr std::array edits = {&Variation::insert_node, &Variation::delete_node,
                                  &Variation::change_operator, &Variation::change_leaf};
    (variation.*random.pick(edits))(formula, random);
    const std::optional<int> size = problem.admits(formula);
    if (!size) return context.meter().count(1, 100);
    const double loss = scorer->fit(formula, {.steps = 8}).loss;
    const double cost = loss_level(loss) + 0.1 * *size;  // A node must gain a tenth of the loss.
    if (!best.empty() && cost > best_cost - 0.01) return;
    if (loss < context.front().bar(*size).loss) context.report(formula);
    best = formula;
    best_cost = cost;
    failures = 0;
  }
};

struct Climbers : Fitter {
  std::size_t patience;
  explicit Climbers(const Settings& settings) : patience(settings.count("patience")) {}
  std::size_t tasks() const override { return 8; }
  std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<Climb>(context, patience);
  }
};

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Climbers>("@NAME@", "Hill climbing with restarts.",
                       {{"patience", 200, "Failed edits before a restart.", at_least(1)}});
}
