#include "lawsmith/error.hpp"
#include "task.hpp"

namespace lawsmith::lsrf5 {
namespace {

class Lsrf5 final : public Fitter {
 public:
  explicit Lsrf5(const Settings& settings)
      : options_{.max_terms = settings.count("max_terms"),
                 .restarts = settings.count("restarts"),
                 .rows = settings.count("rows"),
                 .rounding = {.largest_denominator =
                                  static_cast<int>(settings.integer("largest_denominator")),
                              .force_fractions = settings.flag("force_fractions")}} {}

  void check(const Problem& problem) const override {
    if (problem.objective.regression() == nullptr) {
      throw Unsuitable("needs a loss over columns of real numbers");
    }
    if (!problem.language.find_allowed(Role::product)) throw Unsuitable("needs a product operator");
    for (const Role role : {Role::sum, Role::power, Role::exponential}) {
      if (!problem.language.find(role)) {
        throw Unsuitable("needs a sum, a power and an exponential among the installed operators");
      }
    }
  }

  /// What it can find, it mostly finds in its opening round.
  [[nodiscard]] double share() const override { return 0.5; }

  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return make_task(options_, context);
  }

 private:
  Options options_;
};

}  // namespace
}  // namespace lawsmith::lsrf5

LAWSMITH_PLUGIN(plugin) {
  using lawsmith::between;
  plugin.add<lawsmith::lsrf5::Lsrf5>(
      "lsrf5", "Fits sums of products of powers, and rounds the exponents to fractions.",
      {{"max_terms", 5, "The most terms, not counting the intercept.", between(1, 20)},
       {"restarts", 30, "Random starts for each number of terms and kind of noise.",
        between(0, 1e9)},
       {"rows", 0, "Rows to train on; 0 takes a few hundred, by the size of the network.",
        between(0, 100'000)},
       {"largest_denominator", 10, "Of the fractions that exponents are rounded to.",
        between(1, 100)},
       {"force_fractions", false, "Round every exponent, even where the data object."}});
}
