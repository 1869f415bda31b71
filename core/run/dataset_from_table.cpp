#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "run/column_roles.hpp"
#include "run/dataset.hpp"
#include "table/faults.hpp"
#include "table/value_cells.hpp"

namespace lawsmith::core {
namespace {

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

void check_target(const Table& table, std::size_t row, const TableColumn& column,
                  const Loss& loss) {
  if (const std::string objection = loss.objection(column.values[row]); !objection.empty()) {
    table.fail(
        row, column,
        fmt::format("for this loss the target {}, but it is {}.", objection, column.values[row]));
  }
}

Roles choose_columns(Table& table, const DataSpec& spec, const Usable& usable,
                     std::vector<std::string>& notes) {
  if (table.rows() == 0) throw InputError(table.name + " has a header but no rows");
  notes.insert(notes.end(), table.notes.begin(), table.notes.end());
  return assign_roles(table, spec, usable, notes);
}

/// Which rows to keep.
template <class HasGap>
std::vector<bool> choose_rows(const Table& table, const Roles& roles, HasGap has_gap,
                              std::vector<std::string>& notes) {
  std::vector<bool> keep(table.rows(), true);
  leave_out(table, keep, "a missing value", notes, has_gap);
  if (roles.weights != nullptr) {
    leave_out(table, keep, "a weight of 0", notes,
              [&](std::size_t row) { return roles.weights->values[row] == 0; });
  }
  if (std::ranges::find(keep, true) == keep.end()) {
    throw InputError(table.name + ": every row has a missing value or a weight of 0");
  }
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (keep[row]) check_weights(table, row, roles);
  }
  return keep;
}

/// The unit in the last brackets of `depth (mm)` or `depth [mm]`, or else in the table's row of
/// units.
std::string unit_in_header(const TableColumn& column) {
  const std::string_view name = column.name;
  if (!name.ends_with(')') && !name.ends_with(']')) return column.unit;
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 0;) {
    if (name[at] == ')' || name[at] == ']') ++depth;
    if ((name[at] == '(' || name[at] == '[') && --depth == 0)
      return std::string(trimmed(name.substr(at + 1, name.size() - at - 2)));
  }
  return column.unit;
}

/// Moves the kept rows of a table's columns into a Dataset.
class Extraction {
 public:
  using Values = std::map<const TableColumn*, std::vector<std::optional<Constant>>>;

  Extraction(Table& table, const DataSpec& spec, const std::vector<bool>& keep, Values values = {})
      : table_(table), keep_(keep), values_(std::move(values)) {
    for (const TableColumn& column : table.columns) {
      if (!spec.units_from_header) break;
      const std::string unit = unit_in_header(column);
      if (!unit.empty()) units_[&column] = {unit, *spec.units_from_header};
    }
    for (const auto& [name, unit] : spec.units) units_[&find_column(table, name)] = unit;
  }

  Dataset dataset(const Roles& roles) {
    Dataset data{.source = table_.name,
                 .targets = take(roles.targets),
                 .inputs = take(roles.inputs),
                 .loss_columns = take(roles.loss_columns),
                 .weights = take(roles.weights),
                 .sigma = take(roles.sigma),
                 .time = take(roles.time),
                 .category = take_labels(roles.category),
                 .trajectory = take_labels(roles.trajectory)};
    for (std::size_t row = 0; row < table_.rows() && !keeps_all_; ++row) {
      if (!keep_[row]) data.lines_left_out.push_back(table_.lines[row]);
    }
    data.lines = kept(std::move(table_.lines));
    return data;
  }

 private:
  template <class Vector>
  [[nodiscard]] Vector kept(Vector all) const {
    if (keeps_all_) return all;
    std::size_t count = 0;
    for (std::size_t row = 0; row < all.size(); ++row) {
      if (keep_[row]) all[count++] = all[row];
    }
    all.resize(count);
    return all;
  }

  std::optional<DataColumn> take(TableColumn* column) {
    if (column == nullptr) return std::nullopt;
    const auto [place, is_new] = taken_.try_emplace(column, DataColumn{column->name});
    DataColumn& result = place->second;
    if (!is_new) return result;
    if (units_.contains(column)) result.unit = units_[column];
    if (values_.contains(column)) {
      for (const auto& value : kept(std::move(values_[column]))) result.values.push_back(*value);
    } else {
      Column<double> numbers = kept(std::move(column->values));
      numbers.resize(padded(numbers.size()), numbers.back());
      result.numbers = std::move(numbers);
    }
    return result;
  }

  std::vector<DataColumn> take(const std::vector<TableColumn*>& columns) {
    std::vector<DataColumn> all;
    all.reserve(columns.size());
    for (TableColumn* column : columns) all.push_back(*take(column));
    return all;
  }

  std::optional<LabelColumn> take_labels(TableColumn* column) const {
    if (column == nullptr) return std::nullopt;
    return make_labels(column->name, column->labels->texts,
                       kept(std::move(column->labels->indices)));
  }

  Table& table_;
  const std::vector<bool>& keep_;
  bool keeps_all_ = std::ranges::count(keep_, false) == 0;
  Values values_;  // Of the columns that hold another value type.
  std::map<const TableColumn*, Mention> units_;
  std::map<const TableColumn*, DataColumn> taken_;
};

}  // namespace

Dataset make_dataset(Table table, const DataSpec& spec, const Loss& loss,
                     std::vector<std::string>& notes) {
  const Roles roles = choose_columns(table, spec, &TableColumn::is_numeric, notes);
  for (const TableColumn* input : roles.inputs) {
    if (input->words == 0 || input->numbers + input->quantities > 0) continue;
    table.fail(input->first_word_row, *input,
               in_quotes(input->first_word) +
                   " is not a finite number. For a column of labels, set data.category instead of "
                   "listing it in data.inputs.");
  }
  for (const TableColumn* column : roles.used) {
    if (column->labels) continue;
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
    return std::ranges::any_of(with_gaps, [&](const TableColumn* column) {
      return column->labels ? column->labels->indices[row] == ColumnLabels::missing
                            : std::isnan(column->values[row]);
    });
  };
  const std::vector<bool> keep = choose_rows(table, roles, has_gap, notes);
  for (const TableColumn* target : roles.targets) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (keep[row]) check_target(table, row, *target, loss);
    }
  }
  return Extraction(table, spec, keep).dataset(roles);
}

Dataset make_dataset(Table table, const DataSpec& spec, const ValueType& type,
                     std::string_view type_name, std::vector<std::string>& notes) {
  const Roles roles = choose_columns(
      table, spec, [&](const TableColumn& column) { return holds_values(column, type); }, notes);
  Extraction::Values values;
  for (const auto& columns : {roles.inputs, roles.targets}) {
    for (const TableColumn* column : columns)
      values[column] = read_values(table, *column, type, type_name);
  }
  std::vector<const TableColumn*> real_columns{roles.weights, roles.sigma};
  std::erase(real_columns, nullptr);
  for (const TableColumn* column : real_columns) table.require_numbers(*column);

  const auto has_gap = [&](std::size_t row) {
    return std::ranges::any_of(
               real_columns,
               [&](const TableColumn* column) { return std::isnan(column->values[row]); }) ||
           std::ranges::any_of(values, [&](const auto& column) { return !column.second[row]; });
  };
  const std::vector<bool> keep = choose_rows(table, roles, has_gap, notes);
  return Extraction(table, spec, keep, std::move(values)).dataset(roles);
}

}  // namespace lawsmith::core
