#include "run/row_constants.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lawsmith/template.hpp"

namespace lawsmith::core {
namespace {

Uncertainty for_each_copy(Uncertainty found, const std::vector<std::size_t>& ties) {
  const std::vector<double> errors = std::exchange(found.errors, {});
  for (const std::size_t tie : ties) found.errors.push_back(errors[tie]);
  for (auto& set : found.confounded) {
    for (std::size_t& index : set)
      index = static_cast<std::size_t>(std::ranges::find(ties, index) - ties.begin());
  }
  return found;
}

}  // namespace

std::vector<NameList> state_errors(const Uncertainty& found,
                                   std::vector<StatedConstant>& constants) {
  for (std::size_t i = 0; i < constants.size(); ++i) {
    if (!std::isnan(found.errors[i])) constants[i].error = found.errors[i];
  }
  std::vector<NameList> confounded;
  for (const auto& set : found.confounded) {
    NameList& names = confounded.emplace_back();
    for (const std::size_t index : set) names.push_back(constants[index].name);
  }
  return confounded;
}

void state_constants(const Formulation& formulation, const Finding& finding, FrontRow& row) {
  for (const Node& node : finding.formula) {
    if (node.is_free())
      row.constants.push_back({'c' + std::to_string(row.constants.size() + 1), node.number()});
  }
  // In these runs the constants are not those that minimise the loss over the whole table.
  const Experiment& experiment = formulation.toolkit.experiment;
  if (row.constants.empty() || experiment.data.category || experiment.objective) return;

  const Regression& regression = *formulation.regression;
  // The copies of a template's constant are fitted as one.
  const auto* rule = formulation.problem->rule<TemplateRule>();
  const auto ties =
      rule != nullptr ? rule->form().ties(finding.formula).value() : std::vector<std::size_t>{};
  const auto from_rows = [&](std::size_t rows) {
    return uncertainty(finding.formula, regression,
                       {.noise = finding.quality.noise, .ties = ties, .most_rows = rows});
  };
  constexpr std::size_t few_rows = 4096;
  Uncertainty found = from_rows(few_rows);
  // A constant may act only on rows that so small a sample misses.
  if (!found.confounded.empty() && regression.rows() > few_rows) found = from_rows(16 * few_rows);
  if (!ties.empty()) found = for_each_copy(found, ties);
  row.confounded = state_errors(found, row.constants);
}

}  // namespace lawsmith::core
