#include "run/dataset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "table/faults.hpp"
#include "table/value_cells.hpp"

namespace lawsmith::core {
namespace {

/// `depth` finds `depth (mm)`.
TableColumn& find_without_unit(Table& table, const Mention& name) {
  const std::vector<std::size_t> matches = table.columns_called(name.text);
  if (matches.size() == 1) return table.columns[matches[0]];
  if (matches.empty()) {
    name.place.fail(fmt::format("{} has no column {}.{}", table.name, in_quotes(name.text),
                                did_you_mean(name.text, table.column_names())));
  }
  name.place.fail(fmt::format("{} could be {} or {}.", in_quotes(name.text),
                              in_quotes(table.columns[matches[0]].name),
                              in_quotes(table.columns[matches[1]].name)));
}

/// The part that each column plays.
struct Roles {
  TableColumn* target = nullptr;
  TableColumn* weights = nullptr;
  TableColumn* sigma = nullptr;
  std::vector<TableColumn*> inputs;
  std::vector<TableColumn*> loss_columns;
  std::set<TableColumn*> used;
};

/// Whether a column holds the run's values.
using Usable = std::function<bool(const TableColumn&)>;

/// The usable columns that have no role yet.
std::vector<TableColumn*> spare_columns(Table& table, const Roles& roles, const Usable& usable) {
  std::vector<TableColumn*> spare;
  for (TableColumn& column : table.columns) {
    if (usable(column) && !column.name.empty() && !roles.used.contains(&column)) {
      spare.push_back(&column);
    }
  }
  return spare;
}

Roles assign_roles(Table& table, const DataSpec& spec, const Usable& usable) {
  std::map<std::string_view, TableColumn*> by_name;
  for (TableColumn& column : table.columns) by_name[column.name] = &column;
  Roles roles;
  const auto claim = [&](const Mention& name) {
    const auto exact = by_name.find(name.text);
    TableColumn* column = exact != by_name.end() ? exact->second : &find_without_unit(table, name);
    if (!roles.used.insert(column).second) {
      name.place.fail(fmt::format("the column {} is used twice.", in_quotes(column->name)));
    }
    return column;
  };
  if (spec.target) roles.target = claim(*spec.target);
  if (spec.weights) roles.weights = claim(*spec.weights);
  if (spec.sigma) roles.sigma = claim(*spec.sigma);
  if (spec.inputs) {
    for (const Mention& name : *spec.inputs) roles.inputs.push_back(claim(name));
  }
  for (const Mention& name : spec.loss_columns) {
    const auto input = std::ranges::find(roles.inputs, name.text, &TableColumn::name);
    roles.loss_columns.push_back(input != roles.inputs.end() ? *input : claim(name));
  }
  std::vector<TableColumn*> spare = spare_columns(table, roles, usable);
  if (!spec.target) {
    if (spare.empty()) {
      throw InputError(table.name + " has no numeric column for the target.");
    }
    roles.used.insert(roles.target = spare.back());
    spare.pop_back();
  }
  if (!spec.inputs) {
    roles.inputs = spare;
    roles.used.insert(spare.begin(), spare.end());
  }
  return roles;
}

std::string contents_of(const Table& table, const TableColumn& column) {
  if (column.words == 0) return "empty";
  if (column.numbers == 0) return "text";
  return fmt::format("mostly text, such as {} in line {}", in_quotes(column.first_word),
                     table.lines[column.first_word_row]);
}

void note_unusable_columns(const Table& table, const Usable& usable,
                           std::vector<std::string>& notes) {
  std::vector<std::string> unusable;
  for (const TableColumn& column : table.columns) {
    if (column.name.empty()) {
      if (column.numbers + column.words == 0) continue;
      unusable.push_back(fmt::format("column {} (no name)", &column - table.columns.data() + 1));
    } else if (!usable(column)) {
      unusable.push_back(
          fmt::format("{} ({})", in_quotes(column.name), contents_of(table, column)));
    }
  }
  if (!unusable.empty()) notes.push_back("columns that are not used: " + first_few(unusable));
}

/// Takes out of `keep` the rows that `unwanted` picks, and notes their lines.
template <class Unwanted>
void leave_out(const Table& table, std::vector<bool>& keep, std::string_view reason,
               std::vector<std::string>& notes, Unwanted unwanted) {
  std::vector<std::size_t> lines;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!keep[row] || !unwanted(row)) continue;
    keep[row] = false;
    lines.push_back(table.lines[row]);
  }
  if (lines.empty()) return;
  notes.push_back(fmt::format("left out {} with {}: {}", counted(lines.size(), "row"), reason,
                              line_list(lines)));
}

void check_weights(const Table& table, std::size_t row, const Roles& roles) {
  if (roles.weights != nullptr && roles.weights->values[row] < 0) {
    table.fail(row, *roles.weights, "a weight must not be negative.");
  }
  if (roles.sigma != nullptr && roles.sigma->values[row] <= 0) {
    table.fail(row, *roles.sigma, "sigma must be positive.");
  }
}

void check_target(const Table& table, std::size_t row, const Roles& roles, const Loss& loss) {
  const double target = roles.target->values[row];
  if (const std::string objection = loss.objection(target); !objection.empty()) {
    table.fail(row, *roles.target,
               fmt::format("for this loss the target {}, but it is {}.", objection, target));
  }
}

/// Moves the kept rows out of the table, padded for the evaluator.
Column<double> take(TableColumn* column, const std::vector<bool>& keep) {
  if (column == nullptr) return {};
  Column<double> values = std::move(column->values);
  std::size_t kept = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (keep[row]) values[kept++] = values[row];
  }
  values.resize(kept);
  values.resize(padded(kept), values.back());
  return values;
}

Roles choose_columns(Table& table, const DataSpec& spec, const Usable& usable,
                     std::vector<std::string>& notes) {
  if (table.rows() == 0) throw InputError(table.name + " has a header but no rows");
  notes.insert(notes.end(), table.notes.begin(), table.notes.end());
  Roles roles = assign_roles(table, spec, usable);
  if (!spec.inputs || !spec.target) note_unusable_columns(table, usable, notes);
  return roles;
}

/// Which rows to keep.
template <class HasGap>
std::vector<bool> choose_rows(const Table& table, const Roles& roles, HasGap has_gap,
                              std::vector<std::string>& notes) {
  std::vector<bool> keep(table.rows(), true);
  leave_out(table, keep, "a missing value", notes, has_gap);
  leave_out(table, keep, "a weight of 0", notes, [&](std::size_t row) {
    return roles.weights != nullptr && roles.weights->values[row] == 0;
  });
  if (std::ranges::count(keep, true) == 0) {
    throw InputError(table.name + ": every row has a missing value or a weight of 0");
  }
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (keep[row]) check_weights(table, row, roles);
  }
  return keep;
}

/// All of a Dataset but its values.
Dataset outline_of(const Table& table, const Roles& roles, const std::vector<bool>& keep) {
  Dataset dataset{roles.target->name};
  for (const TableColumn* input : roles.inputs) dataset.inputs.push_back(input->name);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!keep[row]) dataset.lines_left_out.push_back(table.lines[row]);
  }
  return dataset;
}

}  // namespace

Dataset make_dataset(Table table, const DataSpec& spec, const Loss& loss,
                     std::vector<std::string>& notes) {
  const Roles roles = choose_columns(table, spec, &TableColumn::is_numeric, notes);
  for (const TableColumn* column : roles.used) {
    table.require_numbers(*column);
    if (column->numbers == 0) {
      throw InputError(
          fmt::format("{}: the column {} is empty", table.name, in_quotes(column->name)));
    }
  }

  std::vector<const TableColumn*> with_gaps;
  std::ranges::copy_if(roles.used, std::back_inserter(with_gaps),
                       [&](const TableColumn* column) { return column->numbers < table.rows(); });
  const auto has_gap = [&](std::size_t row) {
    return std::ranges::any_of(
        with_gaps, [&](const TableColumn* column) { return std::isnan(column->values[row]); });
  };
  const std::vector<bool> keep = choose_rows(table, roles, has_gap, notes);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (keep[row]) check_target(table, row, roles, loss);
  }

  Dataset dataset = outline_of(table, roles, keep);
  Measurements& data = dataset.measurements;
  data.rows = table.rows() - dataset.lines_left_out.size();
  for (const TableColumn* column : roles.loss_columns) {
    TableColumn copy = *column;  // It may be an input too.
    data.loss_columns.push_back(take(&copy, keep));
  }
  for (TableColumn* input : roles.inputs) data.inputs.push_back(take(input, keep));
  data.target = take(roles.target, keep);
  data.weights = take(roles.weights, keep);
  data.sigma = take(roles.sigma, keep);
  return dataset;
}

Dataset make_dataset(Table table, const DataSpec& spec, const ValueType& type,
                     std::string_view type_name, std::vector<std::string>& notes) {
  const Roles roles = choose_columns(
      table, spec, [&](const TableColumn& column) { return holds_values(column, type); }, notes);
  std::vector<std::vector<std::optional<Constant>>> columns;  // The inputs, then the target.
  for (const TableColumn* input : roles.inputs) {
    columns.push_back(read_values(table, *input, type, type_name));
  }
  columns.push_back(read_values(table, *roles.target, type, type_name));
  for (const TableColumn* column : {roles.weights, roles.sigma}) {
    if (column != nullptr) table.require_numbers(*column);
  }

  const auto weight = [&](std::size_t row) {
    return (roles.weights == nullptr ? 1 : roles.weights->values[row]) /
           (roles.sigma == nullptr ? 1 : std::pow(roles.sigma->values[row], 2));
  };
  const auto has_gap = [&](std::size_t row) {
    return std::isnan(weight(row)) ||
           std::ranges::any_of(columns, [&](const auto& column) { return !column[row]; });
  };
  const std::vector<bool> keep = choose_rows(table, roles, has_gap, notes);

  Dataset dataset = outline_of(table, roles, keep);
  ValueMeasurements& data = dataset.values;
  data.inputs.resize(roles.inputs.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!keep[row]) continue;
    for (std::size_t i = 0; i < data.inputs.size(); ++i) data.inputs[i].push_back(*columns[i][row]);
    data.target.push_back(*columns.back()[row]);
    data.weights.push_back(weight(row));
  }
  return dataset;
}

void refuse_other_numbers(const Table& table, const DataSpec& spec, const Registry& registry) {
  const auto could_be_used = [&](const TableColumn& column) {
    return !spec.target || !spec.inputs || spec.target->text == column.name ||
           std::ranges::count(*spec.inputs, column.name, &Mention::text) > 0;
  };
  for (const TableColumn& column : table.columns) {
    // A letter alone is more likely a label than a number.
    if (column.first_word.find_first_of("0123456789") == std::string::npos ||
        !could_be_used(column)) {
      continue;
    }
    for (const std::string& name : registry.names(ValueType::kind)) {
      const auto type =
          read_choice(Tree::scalar(name), ValueType::kind, registry).make<ValueType>();
      if (type->real_parts() == 0 || !type->parse(column.first_word)) continue;
      table.fail(column.first_word_row, column,
                 fmt::format("{0} is not a real number. To fit such values, add `values: {1}` or "
                             "--set values={1}; to take them as text, set it to {2}.",
                             in_quotes(column.first_word), name, real_values));
    }
  }
}

}  // namespace lawsmith::core
