#include "base/csv.hpp"

#include "base/strings.hpp"

namespace lawsmith::core {

std::string csv_cell(const std::string& cell) {
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return '"' + join(split(cell, '"'), "\"\"") + '"';
}

std::string csv_text(const std::string& text) {
  std::string cell = printable(text);
  // A spreadsheet would run these as a formula, in quotes or not.
  if (trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  return csv_cell(cell);
}

}  // namespace lawsmith::core
