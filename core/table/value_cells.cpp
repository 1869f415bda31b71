#include "table/value_cells.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "table/cells.hpp"

namespace lawsmith::core {

bool holds_values(const TableColumn& column, const ValueType& type) {
  std::size_t values = 0;
  std::size_t others = 0;
  for (const std::string& cell : column.cells) {
    if (!is_missing(cell)) ++(type.parse(cell) ? values : others);
  }
  return values > 0 && values >= others;
}

std::vector<std::optional<Constant>> read_values(const Table& table, const TableColumn& column,
                                                 const ValueType& type,
                                                 std::string_view type_name) {
  std::vector<std::optional<Constant>> values;
  for (const std::string& cell : column.cells) {
    // The type comes first: to one of strings, an empty cell is a value.
    if (values.emplace_back(type.parse(cell)) || is_missing(cell)) continue;
    table.fail(
        values.size() - 1, column,
        fmt::format("{} is not a value of the type {}.", in_quotes(cell), in_quotes(type_name)));
  }
  return values;
}

}  // namespace lawsmith::core
