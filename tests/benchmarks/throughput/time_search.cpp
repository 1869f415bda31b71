// Runs the evolutionary fitter through the host's search, and counts the candidates that it scores.
// Usage: time_search TABLE ROWS THREADS EVALUATIONS fit|no-fit
// TABLE holds doubles, one column after another, with the target last.

#include <fmt/format.h>

#include <atomic>
#include <ctime>
#include <fstream>
#include <iostream>

#include "lawsmith/regression.hpp"
#include "search/search.hpp"
#include "support/bundled.hpp"

namespace lawsmith::test {
namespace {

constexpr int longest = 50;  // As for Operon.

struct Totals {
  std::atomic<std::uint64_t> candidates = 0;
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<double> work = 0;
};

class CountingScorer final : public Scorer {
 public:
  CountingScorer(std::unique_ptr<Scorer> inner, Totals& totals)
      : inner_(std::move(inner)), totals_(totals) {}
  ~CountingScorer() override {
    totals_.candidates += candidates_;
    totals_.nodes += nodes_;
  }

  double loss(ExpressionView formula) override { return inner_->loss(counted(formula)); }
  [[nodiscard]] bool can_scale() const override { return inner_->can_scale(); }
  ScaledLoss scaled_loss(ExpressionView formula) override {
    return inner_->scaled_loss(counted(formula));
  }
  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    return inner_->fit(formula, options);
  }

 private:
  ExpressionView counted(ExpressionView formula) {
    ++candidates_;
    nodes_ += formula.size();
    return formula;
  }

  std::unique_ptr<Scorer> inner_;
  Totals& totals_;
  std::uint64_t candidates_ = 0;
  std::uint64_t nodes_ = 0;
};

class CountingObjective final : public Objective {
 public:
  CountingObjective(const Regression& inner, Totals& totals) : inner_(inner), totals_(totals) {}

  [[nodiscard]] std::size_t rows() const override { return inner_.rows(); }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override {
    auto scorer = inner_.scorer(sampling, meter);
    if (!sampling.screening) return scorer;  // It checks old candidates.
    return std::make_unique<CountingScorer>(std::move(scorer), totals_);
  }
  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override {
    return inner_.assess(formula, bar, meter);
  }
  [[nodiscard]] const Regression* regression() const override { return &inner_; }

 private:
  const Regression& inner_;
  Totals& totals_;
};

/// Adds up the work that another fitter's tasks count.
struct MeteredFitter final : Fitter {
  struct MeteredTask final : Task {
    MeteredTask(const MeteredFitter& fitter, TaskContext& context)
        : inner(fitter.inner->start(context)), meter(context.meter()), totals(fitter.totals) {}
    Next round() override {
      const Next next = inner->round();
      totals.work += meter.work;
      return next;
    }
    void persist(Archive& archive) override { inner->persist(archive); }

    std::unique_ptr<Task> inner;
    const Meter& meter;
    Totals& totals;
  };

  MeteredFitter(std::shared_ptr<const Fitter> fitter, Totals& sums)
      : inner(std::move(fitter)), totals(sums) {}
  [[nodiscard]] std::size_t tasks() const override { return inner->tasks(); }
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<MeteredTask>(*this, context);
  }

  std::shared_ptr<const Fitter> inner;
  Totals& totals;
};

Measurements read_table(const std::string& path, std::size_t rows) {
  Measurements data{rows};
  std::ifstream file(path, std::ios::binary);
  std::vector<double> column(rows);
  while (file.read(reinterpret_cast<char*>(column.data()), std::ssize(column) * 8)) {
    data.inputs.push_back(make_column<double>(column));
  }
  data.target = *data.inputs.at(data.inputs.size() - 1);
  data.inputs.pop_back();
  return data;
}

void run(const std::vector<std::string>& arguments) {
  const std::size_t rows = std::stoul(arguments.at(2));
  Measurements data = read_table(arguments.at(1), rows);
  std::vector<std::string> names(data.inputs.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("x{}", i);
  const Language language = make_language(
      names, {"add", "sub", "mul", "div", "sin", "cos", "exp", "log", "sqrt", "square"});
  const Regression regression(language, std::move(data), bundled<Loss>("mse"));

  std::map<std::string, Setting> settings;
  if (arguments.at(5) == "no-fit") {
    const auto all = static_cast<std::int64_t>(rows);
    settings = {{"fit_steps", 0},
                {"report_steps", 0},
                {"rows", all},
                {"isolated_rows", all},
                {"isolated_longest", longest}};
  }
  Totals totals;
  const CountingObjective objective(regression, totals);
  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{language, objective, *complexity, {.max_size = longest}};
  const auto fitter =
      std::make_shared<MeteredFitter>(bundled<Fitter>("evolutionary", settings), totals);

  const std::clock_t started = std::clock();
  const auto result =
      core::search(problem, {.fitters = {{"evolutionary", fitter}},
                             .budget = {.evaluations = std::stoull(arguments.at(4))},
                             .stop_early = false,
                             .threads = std::stoul(arguments.at(3))});
  const double cpu_seconds = static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
  std::cout << totals.candidates << ' ' << totals.nodes << ' ' << cpu_seconds << ' '
            << result.seconds << ' ' << totals.work * 1e-9 << '\n';
}

}  // namespace
}  // namespace lawsmith::test

int main(int count, char** words) { lawsmith::test::run({words, words + count}); }
