// Any bytes are either refused, or read as a table whose parts agree.
// Sources: core/table/*.cpp core/base/files.cpp core/base/strings.cpp

#include "table/table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <sstream>
#include <stdexcept>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

bool is_sound(const TableColumn& column, std::size_t rows) {
  const auto is_finite = [](double value) { return std::isfinite(value); };
  return column.values.size() == rows && column.cells.size() == rows &&
         std::ranges::count_if(column.values, is_finite) == std::ptrdiff_t(column.numbers) &&
         column.numbers + column.words <= rows && column.quantities <= column.words &&
         (column.words == 0 || column.cells[column.first_word_row] == column.first_word) &&
         (column.doubt.empty() || column.doubt_row < rows) &&
         find_invalid_utf8(column.name) == std::string::npos;
}

void check_table(const std::string& bytes, const std::string& encoding) {
  std::istringstream stream(bytes);
  Table table;
  try {
    table = read_table(stream, "fuzzed", {encoding, Cells::keep}, bytes.size());
  } catch (const InputError&) {
    return;
  }
  if (std::ranges::adjacent_find(table.lines, std::greater_equal()) != table.lines.end()) {
    throw std::logic_error("rows are out of order");
  }
  for (const TableColumn& column : table.columns) {
    if (!is_sound(column, table.rows())) throw std::logic_error("unsound column " + column.name);
  }
}

}  // namespace
}  // namespace lawsmith::core

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  lawsmith::core::check_table(bytes, bytes.starts_with("\xFF\xFE") ? "utf-16" : "");
  return 0;
}
