#include "run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/strings.hpp"
#include "cluster/spread_crew.hpp"
#include "cluster/station.hpp"
#include "dynamics/integration.hpp"
#include "dynamics/rates.hpp"
#include "knowledge/knowledge.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/instruction_set.hpp"
#include "lawsmith/text.hpp"
#include "run/build_tag.hpp"
#include "run/named_parts.hpp"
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

/// The components of the experiment that are not bundled.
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

Run::Run(Experiment experiment, Table table, const Registry& registry)
    : experiment_(std::move(experiment)),
      plan_{{.budget = experiment_.budget,
             .stop_early = experiment_.stop_early,
             .seed = experiment_.seed,
             .threads = experiment_.threads,
             .seconds_between_saves = experiment_.checkpoint_seconds}},
      toolkit_(experiment_, registry, table),
      outline_{.version = std::string(version()),
               .instruction_set = std::string(name_of(instruction_set())),
               .encoding = experiment_.data.encoding,
               .values = registry.value_type(),
               .operators = experiment_.operators,
               .notes = experiment_.notes} {
  set_up_targets(std::move(table));
  set_up_fitters();
  set_up_selector();
  outline_.plugins = plugins_of(experiment_, registry);
  if (const Tree* definitions = experiment_.document.find("define")) {
    for (const Tree& item : definitions->items)
      outline_.definitions.push_back({item.key, item.text});
  }
  identity_.plugins = outline_.plugins;
  identity_.build = build_tag(outline_, targets_[0].problem().language, registry);
  identity_.settings = settings_tag(experiment_.document);
}

void Run::set_up_targets(Table table) {
  const NameList columns = table.column_names();
  Dataset data = toolkit_.dataset(std::move(table), experiment_.data, outline_.notes);
  if (experiment_.outer_form) check_template_constants(toolkit_, data, columns);
  // Only now have the cells of another value type been read.
  if (!toolkit_.is_real()) plan_.search.started = std::chrono::steady_clock::now();
  const NameList names = names_of(data.targets);
  experiment_.document.set("data.target",
                           names.size() == 1 ? Tree::scalar(names[0]) : Tree::list(names));
  experiment_.document.set("data.inputs", Tree::list(names_of(data.inputs)));
  outline_.lines_left_out = std::move(data.lines_left_out);
  identity_.rows = data.rows();
  identity_.columns = digest_columns(data, experiment_.data);

  held_out_ = hold_out(data, toolkit_, outline_.notes);
  outline_.rows = data.rows();
  if (held_out_) outline_.test_rows = held_out_->rows();
  if (data.time) data = set_up_rates(data);
  sample_ = sample_rows(data, held_out_);
  for (std::size_t i = 0; i < data.targets.size(); ++i) {
    outline_.targets.push_back(targets_.emplace_back(toolkit_, data, i, outline_.notes).outline());
  }
  plan_.resume.resize(targets_.size());
  plan_.target_errors.resize(targets_.size());
}

Dataset Run::set_up_rates(const Dataset& states) {
  if (const auto& sigma = experiment_.data.sigma) {
    sigma->place.fail(
        "data.sigma cannot be used with data.time, since the rates have other errors than the "
        "states. Use data.weights.");
  }
  const Motion motion(states);
  auto [rates, errors] = rates_of(motion, *toolkit_.loss, outline_.notes);
  plan_.target_errors.assign(errors.begin(), errors.end());
  courses_.emplace(motion, rates);
  try {
    std::vector<std::string> same_again;
    if (held_out_) held_out_ = rates_of(Motion(*held_out_), *toolkit_.loss, same_again).table;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} These are the rows for validation.", error.what()));
  }

  if (auto& seconds = plan_.search.budget.seconds) {
    constexpr double to_integrate_a_state = 0.02;
    *seconds -=
        std::min(0.2 * *seconds, to_integrate_a_state * static_cast<double>(rates.targets.size()));
  }
  return std::move(rates);
}

void Run::set_up_fitters() {
  Tree used{Tree::Shape::list};
  for (Choice& choice : std::exchange(experiment_.fitters, {})) {
    const auto fitter = choice.make<Fitter>();
    const auto reason = reason_to_skip(choice, choice.is_default, [&] {
      for (const Target& target : targets_) fitter->check(target.problem());
    });
    if (reason) {
      outline_.notes.push_back(*reason);
      continue;
    }
    choice.call([&] {
      if (fitter->tasks() == 0) throw std::logic_error("it has no tasks");
      if (!std::isfinite(fitter->share())) throw std::logic_error("its share is not finite");
      static_cast<void>(fitter->has_last_word());  // If it throws, it does so here, by name.
    });
    plan_.search.fitters.push_back({choice.name(), fitter});
    used.items.push_back(choice.filled_in());
    experiment_.fitters.push_back(std::move(choice));
  }
  if (used.items.empty()) {
    outline_.notes.emplace_back("no fitter runs, so the front has only a constant and any guesses");
  }
  experiment_.document.set("fitters", std::move(used));
}

void Run::set_up_selector() {
  std::vector<Choice>& choices = experiment_.selectors;
  for (;; choices.erase(choices.begin())) {
    selector_ = choices[0].make<Selector>();
    const auto reason = reason_to_skip(choices[0], choices.size() > 1, [&] {
      if (selector_->needs_validation() && !held_out_)
        throw Unsuitable("needs validation.share or validation.file");
      for (const Target& target : targets_) selector_->check(*target.measured().objective);
    });
    if (!reason) break;
    outline_.notes.push_back(
        fmt::format("{}; selecting by {} instead", *reason, in_quotes(choices[1].name())));
  }
  for (TargetResult& target : outline_.targets)
    target.selector = integration_chooses() ? "integration" : choices[0].name();
  if (integration_chooses()) {
    experiment_.document.erase("select");  // A resumed run would take it for the user's.
  } else {
    experiment_.document.set("select", choices[0].filled_in());
  }
}

Checkpoint Run::checkpoint_with(std::vector<Snapshot> snapshots) const {
  Checkpoint checkpoint = identity_;
  checkpoint.searches = std::move(snapshots);
  return checkpoint;
}

void Run::resume(Checkpoint saved) {
  const auto change = change_of_data(saved);
  const bool is_empty = std::ranges::all_of(saved.searches, [](const Snapshot& each) {
    return each.front.empty() && each.state.empty();
  });
  std::string cause;
  if (change) {
    cause = fmt::format("the data have changed ({})", *change);
  } else if (is_empty) {
    outline_.notes.emplace_back("the run had saved nothing yet, so it starts from the beginning");
  } else if (saved.build.empty()) {
    cause = "the run has no checkpoint";
  } else if (saved.build != identity_.build) {
    cause = "the checkpoint comes from another build, processor or set of plugins";
  } else if (saved.settings != identity_.settings) {
    cause = "the experiment has been edited";
  }
  // On other data the share falls on other rows, which the saved formulas have learnt from.
  if (change && experiment_.validation.share > 0) {
    saved.searches.clear();
    outline_.notes.push_back(cause +
                             ", so other rows are held out, and the run starts from the beginning");
  } else if (!cause.empty()) {
    outline_.notes.push_back(cause +
                             ", so the fitters start afresh from the saved formulas, scored again");
    if (held_out_ && (change || saved.settings != identity_.settings)) {
      outline_.notes.emplace_back(
          "if those formulas learnt from rows that are now held out, the test losses are too low");
    }
  }

  saved.searches.resize(targets_.size());
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    SearchPlan plan = plan_.search;
    plan.target_error = plan_.target_errors[i];
    plan.resume = std::move(saved.searches[i]);
    if (!cause.empty()) plan.resume.state.clear();
    if (change) plan.resume = {.front = std::move(plan.resume.front)};
    drop_formulas_of_dropped_inputs(plan.resume, targets_[i]);
    check_resumable(targets_[i].problem(), plan);
    plan_.resume[i] = std::move(plan.resume);
  }
}

void Run::spread_over(const Ranks& ranks) {
  if (ranks.size() == 1) return;
  ranks.require_alike(traits_of(identity_));
  ranks_ = &ranks;
  plan_.search.threads = ranks.threads(experiment_.threads);
}

void Run::serve(const Ranks& ranks, const std::atomic<bool>* interrupted) const {
  if (!ranks.introduce(traits_of(identity_))) return;
  SearchPlan plan = plan_.search;
  plan.threads = ranks.threads(experiment_.threads);
  plan.interrupted = interrupted;
  serve_searches(ranks, plan, [&](std::size_t target) -> const Problem& {
    return targets_.at(target).problem();
  });
}

std::size_t Run::choose(Front front, const std::vector<FrontRow>& rows) const {
  for (std::size_t i = 0; i < rows.size() && held_out_; ++i) {
    front.set_test_loss(i, std::fmin(rows[i].test_loss.value(), invalid_loss));  // NaN ranks last.
  }
  return experiment_.selectors[0].call([&] {
    const std::size_t index = selector_->choose(front);
    if (index >= rows.size()) throw std::out_of_range("it chose no row of the front");
    return index;
  });
}

void Run::conclude(std::size_t index, SearchResult& found, Result& result) const {
  const auto fail = [&](std::string cause) {
    if (found.stopped != Stopped::failed) found.failure = std::move(cause);
    found.stopped = Stopped::failed;
  };
  const Formulation& measured = targets_[index].measured();
  TargetResult& target = result.targets[index];
  target.front = targets_[index].describe(found.front);
  try {
    if (held_out_) validate(target, index, *held_out_, outline_, toolkit_);
    if (!target.front.empty()) target.chosen = choose(found.front, target.front);
    if (target.chosen && integration_chooses()) {
      target.chosen = choose_by_integrating(target, index, plan_.target_errors[index].value(),
                                            outline_, *courses_, toolkit_.registry);
    }
  } catch (const std::exception& error) {
    fail(error.what());
  }
  if (target.front.empty() && found.stopped != Stopped::interrupted) {
    fail(why_no_formula(experiment_));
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

Result Run::search(const std::atomic<bool>* interrupted,
                   std::function<void(const RunProgress&)> progress,
                   const std::function<void(Checkpoint)>& save) const {
  TurnsPlan plan = plan_;
  plan.search.interrupted = interrupted;
  plan.progress = std::move(progress);
  plan.save = [&](const std::vector<Snapshot>& snapshots) { save(checkpoint_with(snapshots)); };
  Traffic traffic;
  if (ranks_ != nullptr) {
    plan.before_turn = [&](std::size_t target, SearchPlan& turn) {
      turn.crew = [&, target](const Problem& problem, const SearchPlan& whole,
                              const Limits& limits) {
        return spread_crew(problem, whole, limits, *ranks_, target, traffic);
      };
    };
  }
  std::vector<SearchResult> found = search_in_turns(targets_, plan);

  const auto search_ended = std::chrono::steady_clock::now();
  Result result = outline_;
  Stopped stopped = Stopped::exact;
  for (std::size_t i = 0; i < found.size(); ++i) {
    conclude(i, found[i], result);
    stopped = std::max(stopped, found[i].stopped);
    if (result.failure.empty()) result.failure = found[i].failure;
    result.seconds += found[i].seconds;
    result.evaluations += found[i].evaluations;
  }
  try {
    if (courses_ && stopped != Stopped::failed)
      check_by_integrating(result, *courses_, toolkit_.registry);
  } catch (const std::exception& error) {
    stopped = Stopped::failed;
    result.failure = error.what();
  }
  result.stopped = name_of(stopped);
  if (ranks_ != nullptr) result.cluster = traffic;
  result.seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - search_ended).count();
  return result;
}

}  // namespace lawsmith::core
