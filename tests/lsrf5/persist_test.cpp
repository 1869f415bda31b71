#include "lawsmith/text.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"
#include "trial.hpp"

namespace lawsmith::test {
namespace {

/// Gives a task rounds of a fixed size, and writes down what it reports.
class Recorder final : public TaskContext {
 public:
  explicit Recorder(const Problem& problem) : problem_(problem) {}

  Next play(Task& task) {
    random_ = {rounds_++};
    meter_ = {};
    return task.round();
  }

  [[nodiscard]] const Problem& problem() const override { return problem_; }
  [[nodiscard]] std::size_t index() const override { return 0; }
  Random& random() override { return random_; }
  Meter& meter() override { return meter_; }
  [[nodiscard]] bool active() const override { return meter_.work < 1e5; }
  [[nodiscard]] const Front& front() const override { return front_; }
  bool report(ExpressionView formula) override {
    reports.push_back(print(formula, problem_.language));
    return true;
  }
  void send(ExpressionView /*formula*/) override {}
  [[nodiscard]] std::span<const Expression> received() const override { return {}; }

  std::vector<std::string> reports;

 private:
  const Problem& problem_;
  Random random_{0};
  Meter meter_;
  Front front_;
  std::uint64_t rounds_ = 0;
};

}  // namespace

TEST_CASE("A task that is restored after every round reports the same formulas") {
  const Trial trial = Trial::of("sin(x1) + exp(x2/x3)", {{1, 3}, {1, 3}, {1, 3}}, 100);
  const Language language = trial.language();
  const Regression regression(language, trial.data, bundled<Loss>("mse"));
  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{language, regression, *complexity};
  const auto fitter = bundled<Fitter>("lsrf5", {{"restarts", 2}});

  const auto reports = [&](bool restore) {
    Recorder recorder(problem);
    auto task = fitter->start(recorder);
    while (recorder.play(*task) == Next::more) {
      if (!restore) continue;
      Archive saving;
      task->persist(saving);
      task = fitter->start(recorder);
      Archive restoring(saving.saved());
      task->persist(restoring);
    }
    return recorder.reports;
  };
  const std::vector<std::string> straight = reports(false);
  CHECK(straight.size() > 5);
  CHECK(reports(true) == straight);
}

}  // namespace lawsmith::test
