#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/column.hpp"

namespace lawsmith::core {

struct TableColumn {
  std::string name;
  Column<double> values;  ///< One for each row, not padded. NaN where a cell holds no number.
  std::size_t numbers = 0;
  std::size_t words = 0;       ///< Cells that are neither finite numbers nor missing values.
  std::size_t quantities = 0;  ///< Those of the words that are meant as numbers, such as `2.5 mm`.
  std::size_t first_word_row = 0;
  std::string first_word;
  std::size_t doubt_row = 0;
  std::string doubt;               ///< Why its numbers cannot be trusted; empty if they can.
  std::vector<std::string> cells;  ///< One for each row if read with Cells::keep, or else empty.

  /// Typing errors and units do not make a column text, or it would drop out of a fit.
  [[nodiscard]] bool is_numeric() const {
    return numbers + quantities > 0 && numbers + quantities >= words - quantities;
  }
};

struct Table {
  std::string name;  ///< For messages.
  std::vector<TableColumn> columns;
  std::vector<std::size_t> lines;  ///< Each row's line in the file, from 1.
  std::vector<std::string> notes;  ///< What the user should know about how it was read.

  [[nodiscard]] std::size_t rows() const { return lines.size(); }
  [[nodiscard]] std::vector<std::string> column_names() const;
  /// Throws InputError, naming the line and the column.
  [[noreturn]] void fail(std::size_t row, const TableColumn& column, std::string_view cause) const;
  /// Call it for each column that is used. Throws InputError if it holds a word or is in doubt.
  void require_numbers(const TableColumn& column) const;
};

/// What becomes of the cells' text. A value type that is not real needs it.
enum class Cells : std::uint8_t { drop, keep };

struct TableOptions {
  std::string encoding;  ///< A name that iconv knows; empty for UTF-8.
  Cells text = Cells::drop;
};

/// The file name that stands for standard input.
inline constexpr std::string_view standard_input = "-";

/// Reads a table in any of the forms of docs/tables.md. Throws InputError, naming the line.
Table read_table(const std::filesystem::path& file, const TableOptions& options = {});
/// `size`, if the stream's is known, lets the columns be allocated once.
Table read_table(std::istream& stream, std::string name, const TableOptions& options = {},
                 std::size_t size = 0);

}  // namespace lawsmith::core
