#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "table/cells.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// Fills a column, and gathers the evidence for what its points and commas mean.
class ColumnReader {
 public:
  explicit ColumnReader(TableColumn& column) : column_(column) {}

  void add(std::string_view cell);
  void add_number(const PlainCell& cell) {
    const std::size_t row = column_.values.size();
    column_.values.push_back(cell.number.value);
    ++column_.numbers;
    if (cell.number.decimal == Mark::none) return;
    MarkUse& use = marks_[static_cast<std::size_t>(cell.number.decimal)];
    if (cell.number.reads_two_ways) return use.add_two_way(row, cell.text);
    use.sure.add(row, cell.text);
  }

  /// Once all rows are in: decides each number that reads two ways, by the others in its column or
  /// else in the table. What cannot be decided becomes its column's `doubt`.
  static void settle(std::span<ColumnReader> readers, char separator,
                     std::vector<std::string>& notes);

 private:
  /// Some cells of one sort.
  struct Sighting {
    std::size_t count = 0;
    std::size_t first_row = 0;
    std::string first;

    void add(std::size_t row, std::string_view cell) {
      if (count++ > 0) return;
      first_row = row;
      first = cell;
    }
  };

  struct MarkUse {
    Sighting sure;  // Numbers in which it must be the decimal mark.
    Sighting two_way;
    std::vector<bool> two_way_rows;

    void add_two_way(std::size_t row, std::string_view cell);
  };

  void add_label(ColumnLabels& labels, std::string_view cell);
  void add_other(std::string_view cell);
  [[nodiscard]] bool has_whole_numbers() const;
  void settle_codes();
  void settle_as(Mark decimal, std::vector<std::string>& notes);
  void doubt(const Sighting& cells, std::string_view cause);

  TableColumn& column_;
  std::array<MarkUse, 2> marks_;  // By Mark.
  std::size_t codes_ = 0;         // Those of the quantities that could be labels, as `1A` could.
  bool has_likely_code_ = false;
  std::unordered_map<std::string, std::uint32_t> label_indices_;
};

}  // namespace lawsmith::core
