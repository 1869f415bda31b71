#include "run/components.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/strings.hpp"
#include "run/named_parts.hpp"

namespace lawsmith::core {

std::vector<NamedFitter> suitable_fitters(Experiment& experiment, std::span<const Target> targets,
                                          std::vector<std::string>& notes) {
  std::vector<NamedFitter> fitters;
  Tree used{Tree::Shape::list};
  for (Choice& choice : std::exchange(experiment.fitters, {})) {
    const auto fitter = choice.make<Fitter>();
    const auto reason = reason_to_skip(choice, choice.is_default, [&] {
      for (const Target& target : targets) fitter->check(target.problem());
    });
    if (reason) {
      notes.push_back(*reason);
      continue;
    }
    choice.call([&] {
      if (fitter->tasks() == 0) throw std::logic_error("it has no tasks");
      if (!std::isfinite(fitter->share())) throw std::logic_error("its share is not finite");
      static_cast<void>(fitter->has_last_word());  // If it throws, it does so here, by name.
    });
    fitters.push_back({choice.name(), fitter});
    used.items.push_back(choice.filled_in());
    experiment.fitters.push_back(std::move(choice));
  }
  if (used.items.empty()) {
    notes.emplace_back("no fitter runs, so the front has only a constant and any guesses");
  }
  experiment.document.set("fitters", std::move(used));
  return fitters;
}

std::shared_ptr<const Selector> suitable_selector(Experiment& experiment,
                                                  std::span<const Target> targets,
                                                  bool has_validation,
                                                  std::vector<std::string>& notes) {
  std::vector<Choice>& choices = experiment.selectors;
  for (;; choices.erase(choices.begin())) {
    auto selector = choices[0].make<Selector>();
    const auto reason = reason_to_skip(choices[0], choices.size() > 1, [&] {
      if (selector->needs_validation() && !has_validation)
        throw Unsuitable("needs validation.share or validation.file");
      for (const Target& target : targets) selector->check(*target.measured().objective);
    });
    if (!reason) return selector;
    notes.push_back(
        fmt::format("{}; selecting by {} instead", *reason, in_quotes(choices[1].name())));
  }
}

std::vector<PluginUse> plugins_of(const Experiment& experiment, const Registry& registry) {
  std::vector<PluginUse> uses;
  const auto record = [&](const Registered* component) {
    if (component == nullptr || component->bundled) return;
    uses.push_back({component->kind, component->name, component->library.string()});
  };
  NameList used = experiment.operators;
  for (const Operator& defined : experiment.defined) {
    for (const std::string& name : defined.definition->operators) {
      if (std::ranges::count(used, name) == 0) used.push_back(name);
    }
  }
  for (const std::string& name : used) record(registry.find(Operator::kind, name));
  if (experiment.values) record(experiment.values->component);
  record(experiment.loss.component);
  if (experiment.objective) record(experiment.objective->component);
  record(experiment.complexity.component);
  for (const Choice& choice : experiment.preprocessors) record(choice.component);
  for (const Choice& choice : experiment.fitters) record(choice.component);
  record(experiment.selectors[0].component);
  return uses;
}

}  // namespace lawsmith::core
