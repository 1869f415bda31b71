#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/column.hpp"

namespace lawsmith::core {

inline constexpr std::size_t max_columns = 50'000;

struct TableColumn {
  std::string name;
  Column<double> values;  ///< One for each row, not padded. NaN where a cell holds no number.
  std::size_t numbers = 0;
  std::size_t words = 0;  ///< Cells that are neither finite numbers nor missing values.
  std::size_t first_word_row = 0;
  std::string first_word;
  std::vector<std::string> cells;  ///< One for each row if read with Cells::keep, or else empty.

  /// A few words among numbers are typing errors, and do not make a column text.
  [[nodiscard]] bool is_numeric() const { return numbers > 0 && numbers >= words; }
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
  /// Call it for each column that is used. Throws InputError if the column holds a word.
  void require_numbers(const TableColumn& column) const;
};

/// Whether a cell is one of the usual ways to write that there is no value.
bool is_missing(std::string_view cell);

/// What becomes of the cells' text. A value type that is not real needs it.
enum class Cells : std::uint8_t { drop, keep };

/// Reads a CSV file with a header. Throws InputError, naming the line.
Table read_table(const std::filesystem::path& file, Cells text = Cells::drop);

}  // namespace lawsmith::core
