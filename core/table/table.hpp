#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/column.hpp"

namespace lawsmith::core {

/// The cells of a column of categories or ids. They are compared as text: `1` is not `1.0`.
struct ColumnLabels {
  static constexpr std::uint32_t missing = UINT32_MAX;

  std::vector<std::string> texts;      ///< Each one once, in the order in which they first appear.
  std::vector<std::uint32_t> indices;  ///< For each row, a place in `texts`, or `missing`.
};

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
  std::string unit;  ///< From a row of units below the header, without brackets; or else empty.
  /// Set if TableOptions::label_columns names it. Then it has no `values`, and is not numeric.
  std::optional<ColumnLabels> labels;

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
  /// The places of the columns that a user's name can mean: the one called exactly that, or else
  /// all that are but for a unit, as `depth (mm)` is for `depth`.
  [[nodiscard]] std::vector<std::size_t> columns_called(std::string_view wanted) const;
  /// Throws InputError, naming the line and the column.
  [[noreturn]] void fail(std::size_t row, const TableColumn& column, std::string_view cause) const;
  /// Call it for each column that is used. Throws InputError if it holds a word or is in doubt.
  void require_numbers(const TableColumn& column) const;
};

/// What becomes of the cells' text. A value type that is not real needs it.
enum class Cells : std::uint8_t { drop, keep };

enum class Rows : std::uint8_t {
  data,  ///< Blank lines, comments and a footer are skipped.
  /// So that results line up with the file: all from the first row to the last line with any text
  /// are rows. In those that are not data, every value is missing.
  every
};

struct TableOptions {
  std::string encoding;  ///< A name that iconv knows; empty for UTF-8.
  Cells text = Cells::drop;
  Rows rows = Rows::data;
  /// Columns to keep as labels. A name for which Table::columns_called finds none, or several, is
  /// passed over: the caller knows where the user wrote it, and reports it.
  std::vector<std::string> label_columns;
};

/// The file name that stands for standard input.
inline constexpr std::string_view standard_input = "-";

/// Reads a table in any of the forms of docs/tables.md. Throws InputError, naming the line.
Table read_table(const std::filesystem::path& file, const TableOptions& options = {});
/// `size`, if the stream's is known, lets the columns be allocated once.
Table read_table(std::istream& stream, std::string name, const TableOptions& options = {},
                 std::size_t size = 0);

}  // namespace lawsmith::core
