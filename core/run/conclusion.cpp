#include "run/conclusion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "dynamics/integration.hpp"
#include "run/validation.hpp"

namespace lawsmith::core {
namespace {

/// As when the whole target lies within an insensitive zone, or squared errors underflow.
bool is_blind(const Front& front, const Regression& objective) {
  return !objective.target_summary().is_constant() &&
         std::ranges::any_of(front.entries(), [](const Finding& entry) {
           return entry.formula.size() == 1 && entry.formula[0].is_constant() &&
                  entry.quality.loss == 0;
         });
}

std::string why_no_formula(const Experiment& experiment) {
  return fmt::format("no formula{} has a finite loss and keeps to the {}constraints",
                     experiment.outer_form ? " of the template's form" : ", not even a constant,",
                     experiment.data.has_units() ? "units and the " : "");
}

std::size_t choose_row(const Conclusion& run, Front front, const std::vector<FrontRow>& rows) {
  for (std::size_t i = 0; i < rows.size() && run.held_out; ++i) {
    front.set_test_loss(i, std::fmin(rows[i].test_loss.value(), invalid_loss));  // NaN ranks last.
  }
  return run.toolkit.experiment.selectors[0].call([&] {
    const std::size_t index = run.selector.choose(front);
    if (index >= rows.size()) throw std::out_of_range("it chose no row of the front");
    return index;
  });
}

/// Fills in one target of the result. A failure goes into `found`.
void conclude_target(const Conclusion& run, std::size_t index, SearchResult& found,
                     Result& result) {
  const auto fail = [&](std::string cause) {
    if (found.stopped != Stopped::failed) found.failure = std::move(cause);
    found.stopped = Stopped::failed;
  };
  const Formulation& measured = run.targets[index].measured();
  TargetResult& target = result.targets[index];
  std::string failure;
  target.front = run.targets[index].describe(found.front, failure);
  if (!failure.empty()) fail(failure);
  const bool can_choose =
      !target.front.empty() && target.front.size() == found.front.entries().size();
  try {
    if (run.held_out) validate(target, index, *run.held_out, run.outline, run.toolkit);
    if (can_choose) target.chosen = choose_row(run, found.front, target.front);
    if (target.chosen && run.dynamics && run.dynamics->chooses) {
      target.chosen =
          choose_by_integrating(target, index, run.dynamics->rate_errors[index], run.outline,
                                run.dynamics->courses, run.toolkit.registry);
    }
  } catch (const std::exception& error) {
    fail(error.what());
  }
  if (target.front.empty() && found.stopped != Stopped::interrupted) {
    fail(why_no_formula(run.toolkit.experiment));
  }
  if (target.chosen && measured.objective->has_likelihood()) {
    const bool relative = found.front.entries()[*target.chosen].quality.noise == Noise::relative;
    target.noise = relative ? "relative" : "additive";
  }
  if (measured.regression && is_blind(found.front, *measured.regression)) {
    result.notes.emplace_back(
        "even a constant has a loss of 0, so this loss cannot rank formulas. Rescale the target, "
        "or lower the loss's parameter");
  }
  target.stopped = name_of(found.stopped);
}

}  // namespace

Result Conclusion::of(std::vector<SearchResult> found) const {
  const auto search_ended = std::chrono::steady_clock::now();
  Result result = outline;
  Stopped stopped = Stopped::exact;
  for (std::size_t i = 0; i < found.size(); ++i) {
    conclude_target(*this, i, found[i], result);
    stopped = std::max(stopped, found[i].stopped);
    if (result.failure.empty()) result.failure = found[i].failure;
    result.seconds += found[i].seconds;
    result.evaluations += found[i].evaluations;
  }
  try {
    if (dynamics && stopped != Stopped::failed)
      check_by_integrating(result, dynamics->courses, toolkit.registry);
  } catch (const std::exception& error) {
    stopped = Stopped::failed;
    result.failure = error.what();
  }
  result.stopped = name_of(stopped);
  result.seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - search_ended).count();
  return result;
}

}  // namespace lawsmith::core
