#include "run/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/strings.hpp"
#include "experiment/definitions.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/text.hpp"
#include "run/named_objective.hpp"
#include "run/named_parts.hpp"
#include "table/value_cells.hpp"

namespace lawsmith::core {
namespace {

const std::string& formula_at(const TargetResult& target, std::optional<std::size_t> row) {
  if (target.front.empty()) throw InputError("this run found no formula");
  if (!row) row = target.chosen;
  if (!row || *row >= target.front.size()) {
    throw InputError(fmt::format("--row must be from 0 to {}, the rows of this run's front.",
                                 target.front.size() - 1));
  }
  return target.front[*row].formula;
}

[[noreturn]] void ask_for_plugin(std::string_view what, const PluginUse& use) {
  throw InputError(fmt::format("the formula needs the {} {} from a plugin. {}", what,
                               in_quotes(use.name), how_to_load(use)));
}

/// Explains a text that cannot be read because a plugin is not loaded.
void require_plugins(const std::string& text, const Result& result, const Registry& registry) {
  for (const PluginUse& use : result.plugins) {
    if (use.kind == Operator::kind && registry.find(use.kind, use.name) == nullptr &&
        text.find(use.name + '(') != std::string::npos) {
      ask_for_plugin(use.kind, use);
    }
  }
}

std::shared_ptr<const ValueType> saved_value_type(const Result& result, const Registry& registry) {
  if (result.values == real_values) return real_numbers();
  if (const Registered* type = registry.find(ValueType::kind, result.values)) {
    return named_value_type({type, Settings(type->parameters)});
  }
  for (const PluginUse& use : result.plugins) {
    if (use.kind == ValueType::kind) ask_for_plugin("value type", use);
  }
  throw InputError(
      fmt::format("the run's value type {} is not installed.", in_quotes(result.values)));
}

std::vector<Operator> saved_operators(const Result& result, const Registry& registry) {
  std::vector<Operator> known = named_operators(registry);
  std::vector<Tree> items;
  std::string texts;
  for (const SavedDefinition& saved : result.definitions) {
    items.emplace_back(Tree::scalar(saved.formula)).key = saved.head;
    texts += saved.formula + ' ';
  }
  try {
    for (Operator& record : read_definitions(items, known)) known.push_back(std::move(record));
  } catch (const InputError& error) {
    require_plugins(texts, result, registry);
    throw InputError(std::string("cannot read the run's definitions: ") + error.what());
  }
  return known;
}

Language language_of(const Result& result, const TargetResult& target, Registry& registry) {
  registry.use_value_type(result.values);
  std::vector<Operator> known = saved_operators(result, registry);
  std::vector<std::string> operators = result.operators;
  std::erase_if(operators, [&](const std::string& name) {
    return std::ranges::count(known, name, &Operator::name) == 0;
  });
  std::vector<std::string> variables;
  variables.reserve(target.inputs.size());
  for (const InputRange& input : target.inputs) variables.push_back(input.name);
  return {std::move(known), operators, std::move(variables), saved_value_type(result, registry)};
}

Expression parse_saved(const std::string& text, const Language& language, const Result& result,
                       const Registry& registry) {
  try {
    return parse(text, language);
  } catch (const InputError& error) {
    require_plugins(text, result, registry);
    throw InputError(std::string("cannot read the run's formula: ") + error.what());
  }
}

const TableColumn& input_column(const Table& table, const std::string& name) {
  const auto found = std::ranges::find(table.columns, name, &TableColumn::name);
  if (found == table.columns.end()) {
    throw InputError(fmt::format("{} has no column {}, which the formula uses.{}", table.name,
                                 in_quotes(name), did_you_mean(name, table.column_names())));
  }
  return *found;
}

}  // namespace

Model::Model(const Result& result, const TargetResult& target, std::optional<std::size_t> row,
             Registry registry)
    : registry_(std::move(registry)),
      inputs_(target.inputs),
      language_(language_of(result, target, registry_)),
      formula_(parse_saved(formula_at(target, row), language_, result, registry_)) {}

Prediction Model::predict(const Table& table) const {
  std::map<std::size_t, Column<double>> used;
  std::vector<const void*> starts(inputs_.size());
  for (const Node& node : formula_) {
    if (!node.is_variable() || used.contains(node.index)) continue;
    const TableColumn& column = input_column(table, inputs_[node.index].name);
    table.require_numbers(column);
    used[node.index] = make_column<double>(column.values);
    starts[node.index] = used[node.index].data();
  }

  Prediction prediction{evaluate(formula_, language_, starts, table.rows())};
  for (std::size_t row = 0; row < table.rows(); ++row) {
    bool outside = false;
    for (const auto& [index, values] : used) {
      outside |= values[row] < inputs_[index].lowest || values[row] > inputs_[index].highest;
      // Some operators, such as comparisons, would hide the gap.
      if (std::isnan(values[row]))
        prediction.values[row] = std::numeric_limits<double>::quiet_NaN();
    }
    prediction.rows_outside += outside ? 1 : 0;
    prediction.rows_undefined += std::isnan(prediction.values[row]) ? 1 : 0;
  }
  return prediction;
}

std::vector<std::optional<std::string>> Model::predict_text(const Table& table) const {
  const ValueType& type = language_.values();
  std::map<std::size_t, Column<std::byte>> used;
  std::vector<const void*> starts(inputs_.size());
  std::vector<bool> has_gap(table.rows());
  for (const Node& node : formula_) {
    if (!node.is_variable() || used.contains(node.index)) continue;
    const TableColumn& column = input_column(table, inputs_[node.index].name);
    // Operators get only values of their type, even in rows whose result is dropped.
    Random random{0};
    std::vector<Constant> values;
    for (const auto& value : read_values(table, column, type, registry_.value_type())) {
      if (!value) has_gap[values.size()] = true;
      values.push_back(value ? *value : type.draw(random));
    }
    starts[node.index] = (used[node.index] = make_column(values, type)).data();
  }

  std::vector<std::optional<std::string>> texts;
  for (const Constant& value : evaluate_values(formula_, language_, starts, table.rows())) {
    std::string text = type.print(value);
    const bool is_defined = !has_gap[texts.size()] && type.parse(text);
    texts.push_back(is_defined ? std::optional(std::move(text)) : std::nullopt);
  }
  return texts;
}

}  // namespace lawsmith::core
