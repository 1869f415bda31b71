#pragma once

#include <string>
#include <vector>

#include "table/column_reader.hpp"
#include "table/layout.hpp"
#include "table/records.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// Puts the rows below the header into a table, and tells a footer from them.
class Body {
 public:
  Body(Table& table, const TableLayout& layout, char separator, Cells text);

  /// Throws InputError for a ragged row.
  void add(const Records& records);
  void finish();

 private:
  struct HeldRow {
    std::size_t line = 0;
    std::vector<std::string> cells;  // None if all are empty.
  };

  [[nodiscard]] bool is_ragged(Record cells) const;
  [[nodiscard]] bool could_be_footer(Record cells) const;
  void release_held_rows();
  void add_row(Record cells, std::size_t line);

  Table& table_;
  const TableLayout& layout_;
  char separator_;
  Cells text_;
  bool has_numerals_;
  std::vector<ColumnReader> readers_;
  std::vector<HeldRow> held_;  // They are data if more data follows, and else the footer.
  std::vector<std::size_t> footer_lines_;
  std::vector<std::size_t> comment_lines_;
  bool after_gap_ = false;
};

}  // namespace lawsmith::core
