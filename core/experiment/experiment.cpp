#include "experiment/experiment.hpp"

#include "experiment/axes.hpp"
#include "experiment/keys.hpp"

namespace lawsmith::core {

Experiment read_experiment(const Document& document, Registry& registry) {
  if (const Tree* sweep = document.find(sweep_key)) {
    sweep->place.fail("only `lawsmith run` and `lawsmith fit` can do a sweep.");
  }
  Experiment experiment{document};
  const Tree* seconds = document.find("budget.seconds");
  if (seconds != nullptr && seconds->is_default() &&
      document.find("budget.evaluations") != nullptr) {
    experiment.document.erase("budget.seconds");
  }
  for (const Key& key : experiment_keys()) {
    const Tree* written = experiment.document.find(key.path);
    if (written == nullptr) continue;
    Tree value = *written;
    key.read({key.path, value, experiment, registry});
    experiment.document.set(key.path, std::move(value));
  }
  return experiment;
}

}  // namespace lawsmith::core
