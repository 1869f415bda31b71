#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lawsmith::core {

/// `numeral` is whatever starts like a number: a date or a typing error too.
enum class CellKind : std::uint8_t { missing, numeral, word };

struct RowShape {
  std::string_view text;  ///< Of a comment, what follows the `#`.
  std::size_t line = 0;
  bool is_comment = false;
  std::vector<CellKind> kinds;  ///< None for a comment.
  std::size_t filled = 0;       ///< Cells up to the last that is not empty.
  std::size_t numerals = 0;
  std::size_t number_bytes = 0;  ///< How much of its text reads as numbers.
};

/// The first rows of a file, as its separator splits them.
struct Survey {
  char separator = ',';
  std::vector<RowShape> rows;  ///< Without the blank ones.
  std::size_t width = 0;       ///< How many cells the rows with most of the numbers have.
};

/// Finds the separator under which `head`, the first lines of a file, reads best as a table.
/// Throws InputError if those lines have a bad quote or pass a limit.
Survey survey_head(std::string_view file, std::string_view head, bool more_to_come);

}  // namespace lawsmith::core
