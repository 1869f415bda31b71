#include "run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/instruction_set.hpp"
#include "lawsmith/text.hpp"
#include "run/build_tag.hpp"
#include "run/named_objective.hpp"
#include "run/named_parts.hpp"

namespace lawsmith::core {
namespace {

Constraints resolve(const ConstraintSpec& spec, const Language& language) {
  const auto id = [&](const std::string& name) { return language.find(name).value(); };
  Constraints constraints{spec.max_size, spec.max_depth};
  for (const auto& rule : spec.nested) {
    constraints.nested.push_back({id(rule.outer), id(rule.inner), rule.most});
  }
  for (const auto& rule : spec.arguments) constraints.arguments.push_back({id(rule.of), rule.most});
  return constraints;
}

Expression parse_guess(const Mention& guess, const Language& language) {
  try {
    return parse(guess.text, language);
  } catch (const InputError& error) {
    guess.place.fail(error.what());
  }
}

/// Runs a component's `check`. If it is unsuitable and may be skipped, returns the reason.
template <class Check>
std::optional<std::string> reason_to_skip(const Choice& choice, bool may_skip, Check check) {
  return choice.call([&]() -> std::optional<std::string> {
    try {
      check();
      return std::nullopt;
    } catch (const Unsuitable& reason) {
      if (!may_skip) throw;
      return fmt::format("{} is skipped: {}", choice.title(), reason.what());
    }
  });
}

std::vector<FrontRow> rows_of(const Front& front, const Problem& problem) {
  std::vector<FrontRow> rows;
  for (const Finding& entry : front.entries()) {
    const Assessment& quality = entry.quality;
    rows.push_back({print(entry.formula, problem.language), entry.complexity,
                    problem.objective.stated_loss(quality.loss), front.score(rows.size()),
                    quality.r2, quality.rmse, quality.description, entry.fitter});
  }
  return rows;
}

/// As when the whole target lies within an insensitive zone, or squared errors underflow.
bool is_blind(const Front& front, const Regression& objective) {
  return !objective.target_summary().is_constant() &&
         std::ranges::any_of(front.entries(), [](const Finding& entry) {
           return entry.formula.size() == 1 && entry.formula[0].is_constant() &&
                  entry.quality.loss == 0;
         });
}

}  // namespace

Table read_table(const Experiment& experiment) {
  if (experiment.data.file.empty()) {
    throw InputError("the experiment names no table. Add `data: {file: table.csv}`.");
  }
  return read_table(experiment.data.file,
                    {experiment.data.encoding, experiment.values ? Cells::keep : Cells::drop});
}

Run::Run(Experiment experiment, Table table, const Registry& registry)
    : experiment_(std::move(experiment)),
      plan_{.budget = experiment_.budget,
            .stop_early = experiment_.stop_early,
            .seed = experiment_.seed,
            .threads = experiment_.threads,
            .seconds_between_saves = experiment_.checkpoint_seconds},
      outline_{.version = std::string(version()),
               .instruction_set = std::string(name_of(instruction_set())),
               .encoding = experiment_.data.encoding,
               .values = registry.value_type(),
               .operators = experiment_.operators,
               .notes = experiment_.notes} {
  set_up_objective(std::move(table), registry);
  set_up_problem();
  set_up_fitters();
  set_up_selector();
  record_plugins(registry);
  if (const Tree* definitions = experiment_.document.find("define")) {
    for (const Tree& item : definitions->items)
      outline_.definitions.push_back({item.key, item.text});
  }
  identity_.rows = outline_.rows;
  identity_.plugins = outline_.plugins;
  identity_.build = build_tag(outline_, *language_, registry);
  identity_.settings = settings_tag(experiment_.document);
}

Checkpoint Run::checkpoint_with(Snapshot snapshot) const {
  Checkpoint checkpoint = identity_;
  checkpoint.searches.push_back(std::move(snapshot));
  return checkpoint;
}

void Run::resume(Checkpoint saved) {
  Snapshot& start = plan_.resume = std::move(saved.searches.front());
  const auto score_again = [&](std::string_view cause) {
    start.state.clear();
    outline_.notes.push_back(fmt::format(
        "{}, so the fitters start afresh from the saved formulas, scored again", cause));
  };
  if (const auto change = change_of_data(saved)) {
    start.evaluations = 0;
    start.seconds = 0;
    score_again(fmt::format("the data have changed ({})", *change));
  } else if (start.front.empty() && start.state.empty()) {
    outline_.notes.emplace_back("the run had saved nothing yet, so it starts from the beginning");
  } else if (saved.build.empty()) {
    score_again("the run has no checkpoint");
  } else if (saved.build != identity_.build) {
    score_again("the checkpoint comes from another build, processor or set of plugins");
  } else if (saved.settings != identity_.settings) {
    score_again("the experiment has been edited");
  }
  check_resumable(*problem_, plan_);
}

Dataset Run::set_up_real_numbers(Table table, const Registry& registry) {
  if (experiment_.document.find("values") == nullptr) {
    refuse_other_numbers(table, experiment_.data, registry);
  }
  std::vector<Operator> known = named_operators(registry);
  known.insert(known.end(), experiment_.defined.begin(), experiment_.defined.end());
  const auto loss = std::make_shared<NamedLoss>(
      experiment_.loss, Language(known, experiment_.operators, table.column_names()));
  for (const std::string& name : loss->columns()) {
    experiment_.data.loss_columns.push_back({name, experiment_.loss.place});
  }
  Dataset data = make_dataset(std::move(table), experiment_.data, *loss, outline_.notes);
  identity_.columns = digest_columns(data, experiment_.data);
  language_.emplace(std::move(known), experiment_.operators, data.inputs);
  objective_ = regression_ =
      std::make_shared<Regression>(*language_, std::move(data.measurements), loss);
  if (experiment_.objective) objective_ = named_objective(*experiment_.objective, *regression_);
  outline_.rows = regression_->rows();
  return data;
}

Dataset Run::set_up_other_values(Table table, const Registry& registry) {
  const auto type = named_value_type(*experiment_.values);
  Dataset data =
      make_dataset(std::move(table), experiment_.data, *type, outline_.values, outline_.notes);
  plan_.started = std::chrono::steady_clock::now();  // Only now have its cells been read.
  identity_.columns = digest_columns(data, experiment_.data);
  language_.emplace(named_operators(registry), experiment_.operators, data.inputs, type);
  objective_ =
      value_regression(*language_, std::move(data.values), named_value_loss(experiment_.loss));
  outline_.rows = objective_->rows();
  return data;
}

void Run::set_up_objective(Table table, const Registry& registry) {
  Dataset data = experiment_.values ? set_up_other_values(std::move(table), registry)
                                    : set_up_real_numbers(std::move(table), registry);
  experiment_.document.set("data.target", Tree::scalar(data.target));
  experiment_.document.set("data.inputs", Tree::list(data.inputs));
  outline_.lines_left_out = std::move(data.lines_left_out);
  TargetResult& target = outline_.targets.emplace_back(TargetResult{data.target});
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t i = 0; i < data.inputs.size(); ++i) {
    const ColumnSummary range =
        regression_ ? regression_->input_summary(i) : ColumnSummary{none, none};
    target.inputs.push_back({data.inputs[i], range.lowest, range.highest});
  }
}

void Run::set_up_problem() {
  complexity_ = std::make_shared<NamedComplexity>(experiment_.complexity);
  complexity_->check(*language_);
  problem_.emplace(
      Problem{*language_, *objective_, *complexity_, resolve(experiment_.constraints, *language_)});
  for (const Mention& guess : experiment_.guesses) {
    if (problem_->admits(problem_->guesses.emplace_back(parse_guess(guess, *language_)))) continue;
    outline_.notes.push_back(fmt::format(
        "the guess {} is outside the operators or constraints, so it cannot be a result",
        in_quotes(guess.text)));
  }
}

void Run::set_up_fitters() {
  Tree used{Tree::Shape::list};
  for (const Choice& choice : experiment_.fitters) {
    const auto fitter = choice.make<Fitter>();
    if (auto reason =
            reason_to_skip(choice, choice.is_default, [&] { fitter->check(*problem_); })) {
      outline_.notes.push_back(*reason);
      continue;
    }
    choice.call([&] {
      if (fitter->tasks() == 0) throw std::logic_error("it has no tasks");
      if (!std::isfinite(fitter->share())) throw std::logic_error("its share is not finite");
      static_cast<void>(fitter->has_last_word());  // If it throws, it does so here, by name.
    });
    plan_.fitters.push_back({choice.name(), fitter});
    used.items.push_back(choice.filled_in());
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
    const auto reason =
        reason_to_skip(choices[0], choices.size() > 1, [&] { selector_->check(*objective_); });
    if (!reason) break;
    outline_.notes.push_back(
        fmt::format("{}; selecting by {} instead", *reason, in_quotes(choices[1].name())));
  }
  outline_.targets[0].selector = choices[0].name();
  experiment_.document.set("select", choices[0].filled_in());
}

void Run::record_plugins(const Registry& registry) {
  const auto record = [&](const Registered* component) {
    if (component == nullptr || component->bundled) return;
    outline_.plugins.push_back({component->kind, component->name, component->library.string()});
  };
  NameList used = experiment_.operators;
  for (const Operator& defined : experiment_.defined) {
    for (const std::string& name : defined.definition->operators) {
      if (std::ranges::count(used, name) == 0) used.push_back(name);
    }
  }
  for (const std::string& name : used) record(registry.find(Operator::kind, name));
  if (experiment_.values) record(experiment_.values->component);
  record(experiment_.loss.component);
  if (experiment_.objective) record(experiment_.objective->component);
  record(experiment_.complexity.component);
  for (const NamedFitter& each : plan_.fitters) record(registry.find(Fitter::kind, each.name));
  record(experiment_.selectors[0].component);
}

std::size_t Run::choose(const Front& front) const {
  return experiment_.selectors[0].call([&] {
    const std::size_t index = selector_->choose(front);
    if (index >= front.entries().size()) throw std::out_of_range("it chose no row of the front");
    return index;
  });
}

Result Run::search(const std::atomic<bool>* interrupted,
                   std::function<void(const SearchState&)> progress,
                   const std::function<void(Checkpoint)>& save) const {
  SearchPlan plan = plan_;
  plan.interrupted = interrupted;
  plan.progress = std::move(progress);
  plan.save = [&](Snapshot snapshot) { save(checkpoint_with(std::move(snapshot))); };
  SearchResult found = core::search(*problem_, plan);

  Result result = outline_;
  TargetResult& target = result.targets[0];
  target.front = rows_of(found.front, *problem_);
  try {
    if (!target.front.empty()) target.chosen = choose(found.front);
  } catch (const std::exception& error) {
    found.stopped = Stopped::failed;
    found.failure = error.what();
  }
  if (target.front.empty() && found.failure.empty() && found.stopped != Stopped::interrupted) {
    found.stopped = Stopped::failed;
    found.failure =
        "no formula, not even a constant, has a finite loss and keeps to the constraints";
  }
  if (target.chosen && objective_->has_likelihood()) {
    const bool relative = found.front.entries()[*target.chosen].quality.noise == Noise::relative;
    target.noise = relative ? "relative" : "additive";
  }
  if (regression_ && is_blind(found.front, *regression_)) {
    result.notes.emplace_back(
        "even a constant has a loss of 0, so this loss cannot rank formulas. Rescale the target, "
        "or lower the loss's parameter");
  }
  result.stopped = name_of(found.stopped);
  result.failure = found.failure;
  result.seconds = found.seconds;
  result.evaluations = found.evaluations;
  return result;
}

}  // namespace lawsmith::core
