#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>
#include <string>

#include "lawsmith/error.hpp"
#include "table/table.hpp"

namespace lawsmith::test {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

inline core::Table table_from(const std::string& text, const core::TableOptions& options = {}) {
  std::istringstream stream(text);
  return core::read_table(stream, "t", options, text.size());
}

/// The named numeric columns, as in "a: 1 2; b: 3 nan", or else the message that refuses them.
inline std::string reading_of(const std::string& text, const core::TableOptions& options = {}) {
  try {
    const core::Table table = table_from(text, options);
    std::vector<std::string> columns;
    for (const core::TableColumn& column : table.columns) {
      if (!column.is_numeric() || column.name.empty()) continue;
      table.require_numbers(column);
      columns.push_back(fmt::format("{}: {}", column.name, fmt::join(column.values, " ")));
    }
    return fmt::format("{}", fmt::join(columns, "; "));
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace lawsmith::test
