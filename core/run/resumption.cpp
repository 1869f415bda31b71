#include "run/resumption.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lawsmith/error.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::core {
namespace {

/// On other data, a preprocessor may drop an input that a saved formula uses.
void drop_formulas_of_dropped_inputs(Snapshot& snapshot, const Target& target) {
  if (target.outline().dropped_inputs.empty()) return;
  std::erase_if(snapshot.front, [&](const SavedFormula& saved) {
    try {
      parse(saved.formula, target.problem().language);
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
}

}  // namespace

Reuse judge_checkpoint(const Checkpoint& saved, const Checkpoint& now, const Experiment& experiment,
                       bool has_validation, std::vector<std::string>& notes) {
  const auto change = change_of_data(saved, now);
  const bool is_edited = saved.settings != now.settings;
  const bool is_empty = std::ranges::all_of(saved.searches, [](const Snapshot& each) {
    return each.front.empty() && each.state.empty();
  });
  std::string cause;
  if (change) {
    cause = fmt::format("the data have changed ({})", *change);
  } else if (is_empty) {
    notes.emplace_back("the run had saved nothing yet, so it starts from the beginning");
  } else if (saved.build.empty()) {
    cause = "the run has no checkpoint";
  } else if (saved.build != now.build) {
    cause = "the checkpoint comes from another build, processor or set of plugins";
  } else if (is_edited) {
    cause = "the experiment has been edited";
  }
  if (cause.empty()) return Reuse::everything;

  // On other data the share falls on other rows, which the saved formulas have learnt from.
  if (change && experiment.validation.share > 0) {
    notes.push_back(cause + ", so other rows are held out, and the run starts from the beginning");
    return Reuse::nothing;
  }
  notes.push_back(cause + ", so the fitters start afresh from the saved formulas, scored again");
  if (has_validation && (change || is_edited)) {
    notes.emplace_back(
        "if those formulas learnt from rows that are now held out, the test losses are too low");
  }
  return change ? Reuse::formulas : Reuse::formulas_and_counters;
}

void take_up(std::vector<Snapshot> saved, Reuse reuse, std::span<const Target> targets,
             TurnsPlan& plan) {
  if (reuse == Reuse::nothing) saved.clear();
  saved.resize(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    SearchPlan turn = plan.search;
    turn.target_error = plan.target_errors[i];
    turn.resume = std::move(saved[i]);
    if (reuse == Reuse::formulas_and_counters) turn.resume.state.clear();
    if (reuse == Reuse::formulas) turn.resume = {.front = std::move(turn.resume.front)};
    drop_formulas_of_dropped_inputs(turn.resume, targets[i]);
    check_resumable(targets[i].problem(), turn);
    plan.resume[i] = std::move(turn.resume);
  }
}

}  // namespace lawsmith::core
