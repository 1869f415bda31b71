#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "table/dialect.hpp"

namespace lawsmith::core {

/// Where the table starts in a file, and what its columns are called.
struct TableLayout {
  std::vector<std::string>
      names;  ///< One for each column. A row label's or a spare one's is empty.
  std::vector<std::string> units;  ///< For each column; empty if no row of units gives it one.
  std::vector<bool> has_numerals;  ///< For each column.
  std::size_t header_line = 0;     ///< 0 if there is no header.
  std::size_t body_line = 0;       ///< No row of data comes before this line.
  std::vector<std::string> notes;
};

/// Tells titles, the header and units from data. Throws InputError if the file is empty, if a name
/// is repeated, or if two rows could each be the header.
TableLayout find_layout(std::string_view file, const Survey& survey);

}  // namespace lawsmith::core
