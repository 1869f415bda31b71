#include "run/carry_over.hpp"

#include <algorithm>

#include "lawsmith/simplifier.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::core {
namespace {

constexpr double closing_share = 0.1;

/// Each searched input as a formula of the measured ones.
std::vector<Expression> meanings(const Formulation& searched, const Language& measured) {
  const NameList& names = measured.variables();
  std::vector<Expression> all;
  for (const TrainingData::Input& input : searched.inputs) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(names, input.name) - names.begin());
    all.push_back(input.formula.empty() ? Expression{variable(place)}
                                        : parse(input.formula, measured));
  }
  return all;
}

Expression substituted(ExpressionView formula, const std::vector<Expression>& inputs) {
  Expression result;
  for (const Node& node : formula) {
    if (node.is_operation()) {
      push_operation(result, node.index, node.arity);
    } else {
      append(result,
             node.is_variable() ? ExpressionView(inputs[node.index]) : ExpressionView(&node, 1));
    }
  }
  return result;
}

}  // namespace

Budget before_carrying_over(const Budget& budget) {
  Budget part = budget;
  if (part.seconds) *part.seconds *= 1 - closing_share;
  if (part.evaluations)
    *part.evaluations -=
        static_cast<std::uint64_t>(closing_share * static_cast<double>(*part.evaluations));
  return part;
}

SearchResult carry_over(const SearchResult& found, const Formulation& searched,
                        const Formulation& measured, SearchPlan plan) {
  const std::vector<Expression> inputs = meanings(searched, measured.language);
  Simplifier simplifier(measured.language, measured.problem->complexity,
                        measured.regression->input_signs());
  plan.resume = {.evaluations = found.evaluations, .seconds = found.seconds};
  for (const Finding& entry : found.front.entries()) {
    Expression formula = substituted(entry.formula, inputs);
    if (formula.size() > max_nodes) continue;
    if (formula.size() > entry.formula.size())
      formula = simplifier.restate(formula).value_or(formula);
    plan.resume.front.push_back({print(formula, measured.language), entry.fitter});
  }
  std::erase_if(plan.fitters,
                [](const NamedFitter& each) { return !each.fitter->has_last_word(); });
  plan.started = std::chrono::steady_clock::now();
  plan.progress = nullptr;
  plan.save = nullptr;

  SearchResult result = search(*measured.problem, plan);
  if (result.failure.empty()) result.failure = found.failure;
  // A fit that is exact on changed data need not be so on the user's.
  if (result.stopped != Stopped::exact || found.stopped >= Stopped::interrupted) {
    result.stopped = std::max(result.stopped, found.stopped);
  }
  return result;
}

}  // namespace lawsmith::core
