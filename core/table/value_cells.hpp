#pragma once

#include <optional>
#include <vector>

#include "lawsmith/value_type.hpp"
#include "table/table.hpp"

/// Columns of a value type that is not real, from a table that was read with Cells::keep.
namespace lawsmith::core {

/// What TableColumn::is_numeric is for real numbers.
bool holds_values(const TableColumn& column, const ValueType& type);

/// One for each row; nothing where it is missing. Throws InputError for any other cell that the
/// type cannot read.
std::vector<std::optional<Constant>> read_values(const Table& table, const TableColumn& column,
                                                 const ValueType& type, std::string_view type_name);

}  // namespace lawsmith::core
