#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/value_regression.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// The columns and rows of a table that a search uses.
struct Dataset {
  std::string target;
  std::vector<std::string> inputs;
  Measurements measurements;                ///< For real numbers.
  ValueMeasurements values;                 ///< For any other value type.
  std::vector<std::size_t> lines_left_out;  ///< Rows with a missing value or a weight of 0.
};

/// Throws InputError for a value that cannot be used, and notes what it leaves out.
Dataset make_dataset(Table table, const DataSpec& spec, const Loss& loss,
                     std::vector<std::string>& notes);
/// The same for a value type that is not real, from a table that was read with Cells::keep.
Dataset make_dataset(Table table, const DataSpec& spec, const ValueType& type,
                     std::string_view type_name, std::vector<std::string>& notes);

/// Throws InputError if a column that a search of real numbers would use, or silently leave out,
/// holds the numbers of another installed value type.
void refuse_other_numbers(const Table& table, const DataSpec& spec, const Registry& registry);

}  // namespace lawsmith::core
