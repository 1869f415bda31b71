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
#include "table/faults.hpp"
#include "table/value_cells.hpp"

namespace lawsmith::core {
namespace {

TargetResult with_one_row(TargetResult target, std::optional<std::size_t> row) {
  if (target.front.empty()) throw InputError("this run found no formula");
  if (!row) row = target.chosen;
  if (!row || *row >= target.front.size()) {
    throw InputError(fmt::format("--row must be from 0 to {}, the rows of this run's front.",
                                 target.front.size() - 1));
  }
  target.front = {target.front[*row]};
  target.chosen = 0;
  return target;
}

std::vector<StatedConstant> constants_by_category(const TargetResult& target) {
  std::vector<StatedConstant> constants = target.front[0].constants;
  std::erase_if(constants, [](const StatedConstant& each) { return each.by_category.empty(); });
  for (const StatedConstant& each : constants) {
    if (target.category && each.by_category.size() == target.category->labels.size()) continue;
    throw InputError(fmt::format("the run is damaged: {} lacks a value for each category.",
                                 in_quotes(each.name)));
  }
  return constants;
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

Language language_of(const Result& result, const TargetResult& target,
                     const std::vector<StatedConstant>& constants, Registry& registry) {
  registry.use_value_type(result.values);
  std::vector<Operator> known = saved_operators(result, registry);
  std::vector<std::string> operators = result.operators;
  std::erase_if(operators, [&](const std::string& name) {
    return std::ranges::count(known, name, &Operator::name) == 0;
  });
  std::vector<std::string> variables;
  variables.reserve(target.inputs.size() + constants.size());
  for (const InputRange& input : target.inputs) variables.push_back(input.name);
  for (const StatedConstant& constant : constants) variables.push_back(constant.name);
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
      target_(with_one_row(target, row)),
      category_constants_(constants_by_category(target_)),
      language_(language_of(result, target_, category_constants_, registry_)),
      formula_(parse_saved(target_.front[0].formula, language_, result, registry_)) {}

std::vector<std::size_t> match_categories(const ColumnLabels& labels, const NameList& known,
                                          const std::string& source,
                                          const std::vector<std::size_t>& lines) {
  std::map<std::string_view, std::size_t> places;
  for (const std::string& text : known) places.emplace(text, &text - known.data());
  std::vector<std::size_t> matches;
  for (const std::string& text : labels.texts) {
    if (!places.contains(text)) {
      const auto row = std::ranges::find(labels.indices, matches.size()) - labels.indices.begin();
      fail_at_line(source, lines[row],
                   fmt::format("the category {} is not one that the run learns from.{}",
                               in_quotes(text), did_you_mean(text, known)));
    }
    matches.push_back(places[text]);
  }
  return matches;
}

std::vector<Column<double>> Model::look_up(const ColumnLabels& labels, const std::string& source,
                                           const std::vector<std::size_t>& lines) const {
  const auto matches = match_categories(labels, target_.category->labels, source, lines);
  std::vector<Column<double>> columns;
  for (const StatedConstant& constant : category_constants_) {
    Column<double>& column =
        columns.emplace_back(padded(lines.size()), std::numeric_limits<double>::quiet_NaN());
    for (std::size_t row = 0; row < lines.size(); ++row) {
      if (labels.indices[row] != ColumnLabels::missing)
        column[row] = constant.by_category[matches[labels.indices[row]]];
    }
  }
  return columns;
}

TableOptions Model::table_options() const {
  TableOptions options{.text = language_.is_real() ? Cells::drop : Cells::keep,
                       .rows = Rows::every};
  if (target_.category) options.label_columns = {target_.category->name};
  return options;
}

Prediction Model::predict(const Table& table) const {
  return language_.is_real() ? predict_numbers(table) : predict_texts(table);
}

std::vector<double> Model::predict(const Dataset& data) const {
  std::vector<const void*> starts;
  for (const DataColumn& input : data.inputs) starts.push_back(input.numbers.data());
  std::vector<Column<double>> constants;
  if (data.category) constants = look_up(*data.category, data.source, data.lines);
  for (const Column<double>& column : constants) starts.push_back(column.data());
  return evaluate(formula_, language_, starts, data.rows());
}

Prediction Model::predict_numbers(const Table& table) const {
  const std::vector<InputRange>& inputs = target_.inputs;
  std::map<std::size_t, Column<double>> used;
  // Even a formula that is the same for all of them says nothing of an unknown category.
  if (target_.category &&
      (!category_constants_.empty() || !table.columns_called(target_.category->name).empty())) {
    for (Column<double>& column : look_up(
             input_column(table, target_.category->name).labels.value(), table.name, table.lines)) {
      used.emplace(inputs.size() + used.size(), std::move(column));
    }
  }
  std::vector<const void*> starts(language_.variables().size());
  for (const Node& node : formula_) {
    if (!node.is_variable() || used.contains(node.index)) continue;
    const TableColumn& column = input_column(table, inputs[node.index].name);
    table.require_numbers(column);
    used[node.index] = make_column<double>(column.values);
  }
  for (const auto& [index, values] : used) starts[index] = values.data();

  Prediction prediction{evaluate(formula_, language_, starts, table.rows())};
  std::vector<std::uint8_t> is_outside(table.rows());
  for (const auto& [index, values] : used) {
    const InputRange range =
        index < inputs.size() ? inputs[index] : InputRange{{}, -invalid_loss, invalid_loss};
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (values[row] < range.lowest || values[row] > range.highest) is_outside[row] = 1;
      // Some operators, such as comparisons, would hide the gap.
      if (std::isnan(values[row])) prediction.values[row] = values[row];
    }
  }
  prediction.rows_outside = std::ranges::count(is_outside, 1);
  prediction.rows_undefined =
      std::ranges::count_if(prediction.values, [](double value) { return std::isnan(value); });
  return prediction;
}

Prediction Model::predict_texts(const Table& table) const {
  const ValueType& type = language_.values();
  std::map<std::size_t, Column<std::byte>> used;
  std::vector<const void*> starts(language_.variables().size());
  std::vector<bool> has_gap(table.rows());
  for (const Node& node : formula_) {
    if (!node.is_variable() || used.contains(node.index)) continue;
    const TableColumn& column = input_column(table, language_.variables()[node.index]);
    // Operators get only values of their type, even in rows whose result is dropped.
    Random random{0};
    std::vector<Constant> values;
    for (const auto& value : read_values(table, column, type, registry_.value_type())) {
      if (!value) has_gap[values.size()] = true;
      values.push_back(value ? *value : type.draw(random));
    }
    starts[node.index] = (used[node.index] = make_column(values, type)).data();
  }

  Prediction prediction;
  auto& texts = prediction.texts;
  for (const Constant& value : evaluate_values(formula_, language_, starts, table.rows())) {
    std::string text = type.print(value);
    const bool is_defined = !has_gap[texts.size()] && type.parse(text);
    texts.push_back(is_defined ? std::optional(std::move(text)) : std::nullopt);
    prediction.rows_undefined += is_defined ? 0 : 1;
  }
  return prediction;
}

}  // namespace lawsmith::core
