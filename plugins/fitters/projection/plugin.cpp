#include "lawsmith/error.hpp"
#include "lawsmith/regression.hpp"
#include "piece.hpp"
#include "task.hpp"

namespace lawsmith::projection {
namespace {

class ProjectionFitter final : public Fitter {
 public:
  explicit ProjectionFitter(const Settings& settings)
      : options_{settings.count("rows"), settings.count("patience"), settings.number("refinement"),
                 settings.number("guidance")},
        tasks_(settings.count("tasks")),
        share_(settings.number("share")) {}

  void check(const Problem& problem) const override {
    const Language& language = problem.language;
    if (problem.objective.regression() == nullptr)
      throw Unsuitable("needs a loss over columns of real numbers");
    if (!language.find_allowed(Role::product) ||
        !(language.find_allowed(Role::sum) || language.find_allowed(Role::difference))) {
      throw Unsuitable("needs a product and a sum among the operators");
    }
    if (!Arithmetic::is_known_to(language)) {
      throw Unsuitable("needs arithmetic, powers, an exponential and a logarithm to be installed");
    }
  }

  [[nodiscard]] std::size_t tasks() const override { return tasks_; }
  [[nodiscard]] double share() const override { return share_; }
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return make_task(options_, context);
  }

 private:
  Options options_;
  std::size_t tasks_;
  double share_;
};

}  // namespace
}  // namespace lawsmith::projection

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  plugin.add<projection::ProjectionFitter>(
      "projection", "Evolves the small inner parts of a law, and gets the rest by least squares.",
      {{"tasks", 8, "Independent searches, and so the most cores that it uses.",
        between(1, 100'000)},
       {"rows", 64, "Rows on which pieces are scored; guided episodes take more.",
        between(16, 1024)},
       {"patience", 1200, "Candidates without progress that end the shortest episodes.",
        between(1, 1e9)},
       {"refinement", 0.25, "The share of its work that goes to refining whole formulas.",
        between(0, 0.95)},
       {"guidance", 0.65, "The share of episodes that search anew for a part of a good formula.",
        between(0, 1)},
       {"share", 6.0, "Its claim on the budget, against the other fitters'.", above(0)}});
}
