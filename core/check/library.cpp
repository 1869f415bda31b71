#include "check/library.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "check/kinds.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::check {
namespace {

/// Noisy, and too hard to settle in a rehearsal, so that a fitter stays busy throughout.
Measurements practice_table() {
  Random random{1};
  Measurements data{10 * row_multiple};
  std::vector<Column<double>> inputs(2);
  for (std::size_t row = 0; row < data.rows; ++row) {
    const double a = inputs[0].emplace_back(random.uniform(1, 3));
    const double b = inputs[1].emplace_back(random.uniform(1, 3));
    data.target.push_back(a * b + std::tanh(a / b) * std::sin(a * b) + 0.01 * random.normal());
  }
  data.inputs.assign(inputs.begin(), inputs.end());
  return data;
}

std::shared_ptr<const Loss> ready(const std::shared_ptr<const Loss>& loss,
                                  const Language& language) {
  const auto prepared = loss->prepared(language);
  return prepared ? prepared : loss;
}

Settings settings_for(const core::Registered& component, const core::Experiment& experiment) {
  std::vector<core::Choice> choices = {experiment.loss, experiment.complexity};
  choices.insert(choices.end(), experiment.fitters.begin(), experiment.fitters.end());
  choices.insert(choices.end(), experiment.selectors.begin(), experiment.selectors.end());
  const auto chosen = std::ranges::find(choices, &component, &core::Choice::component);
  return chosen != choices.end() ? chosen->settings : Settings(component.parameters);
}

class Examiner {
 public:
  explicit Examiner(const core::Experiment& experiment)
      : most_seconds_(experiment.budget.seconds.value_or(60)) {}

  /// Returns false if it is pointless to go on.
  bool run(const Trials& trials) {
    for (const Trial& trial : trials) {
      const auto [kind, message] = run_apart(trial, most_seconds_);
      if (kind == Verdict::Kind::passed) {
        report.passed.push_back(trial.name);
        continue;
      }
      auto& lines = kind == Verdict::Kind::skipped ? report.skipped : report.failed;
      lines.push_back(trial.name + ": " + message);
      if (kind == Verdict::Kind::broke) return false;
    }
    return true;
  }

  Report report;

 private:
  double most_seconds_;
};

void try_search_part(const core::Registered& component, const void* made, const Language& language,
                     const core::Experiment& experiment, Examiner& examiner) {
  const auto loss = ready(experiment.loss.make<Loss>(), language);
  Measurements table = practice_table();
  if (!loss->columns().empty() || !loss->objection(table.target[0]).empty()) {
    experiment.loss.place.fail(experiment.loss.title() +
                               " does not suit the table that check uses.");
  }
  const Regression objective(language, std::move(table), loss);
  const auto complexity = experiment.complexity.make<Complexity>();
  // The guess gives work to a fitter that only improves what others found.
  const Problem problem{language,
                        objective,
                        *complexity,
                        {.max_size = experiment.constraints.max_size},
                        {parse("0.5*a*b + 0.4*b*a + 0.01*a", language)}};
  examiner.run(
      component.kind == Fitter::kind
          ? fitter_trials(*static_cast<const Fitter*>(made), problem, experiment.seed)
          : selector_trials(*static_cast<const Selector*>(made), problem, experiment.seed));
}

}  // namespace

std::vector<const core::Registered*> components_in(const std::filesystem::path& path,
                                                   const core::Registry& registry) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files{path};
  if (fs::is_directory(path)) files.assign(fs::directory_iterator(path), {});
  std::vector<const core::Registered*> found;
  for (const core::Registered& component : registry.components()) {
    const auto holds_it = [&](const fs::path& file) {
      std::error_code broken_link;
      return fs::equivalent(file, component.library, broken_link);
    };
    if (std::ranges::any_of(files, holds_it)) found.push_back(&component);
  }
  return found;
}

Report check_component(const core::Registered& component, const core::Experiment& experiment,
                       const core::Registry& registry) {
  if (experiment.values) experiment.values->place.fail("plugins are tried on real numbers only.");
  if (component.value_type != real_values) {
    return {.skipped = {"its values are " + core::in_quotes(component.value_type) +
                        ", and only real ones are tried"}};
  }
  const Settings settings = settings_for(component, experiment);
  const Language language(registry.operators(), experiment.operators, {"a", "b"});
  const auto make = [&]() -> std::shared_ptr<const void> {
    try {
      auto made = component.make(settings);
      if (component.kind != Loss::kind) return made;
      return ready(std::static_pointer_cast<const Loss>(made), language);
    } catch (const InputError& error) {
      throw Unsuitable(std::string("use --set to give it settings: ") + error.what());
    }
  };
  Examiner examiner(experiment);
  examiner.run({{"creation", make}});
  if (examiner.report.passed.empty()) return examiner.report;

  const std::shared_ptr<const void> made = make();
  const std::uint64_t seed = experiment.seed;
  if (component.kind == Operator::kind) {
    // The language makes the kernels of a traced operator.
    const auto& record = language[language.find(component.name).value()];
    if (examiner.run(operator_trials(record, seed))) {
      examiner.run(fact_trials(record, language, seed));
    }
  } else if (component.kind == Loss::kind) {
    examiner.run(loss_trials(*static_cast<const Loss*>(made.get()), seed));
  } else if (component.kind == Complexity::kind) {
    examiner.run(complexity_trials(*static_cast<const Complexity*>(made.get()), language, seed));
  } else if (component.kind == Fitter::kind || component.kind == Selector::kind) {
    try_search_part(component, made.get(), language, experiment, examiner);
  } else {
    examiner.report.skipped.emplace_back("there are no other trials for this kind");
  }
  return examiner.report;
}

}  // namespace lawsmith::check
