#include "table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <set>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "table/records.hpp"

namespace lawsmith::core {
namespace {

std::optional<double> finite_number(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc{} || end != cell.data() + cell.size() || !std::isfinite(value)) return {};
  return value;
}

bool is_number(std::string_view cell) { return finite_number(cell).has_value(); }

void add_cell(TableColumn& column, std::string_view cell) {
  const std::optional<double> number = finite_number(cell);
  if (number) {
    ++column.numbers;
  } else if (!is_missing(cell) && column.words++ == 0) {
    column.first_word_row = column.values.size();
    column.first_word = cell;
  }
  column.values.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()));
}

std::vector<TableColumn> read_header(const Records& records) {
  if (records.cells().size() > max_columns) {
    records.fail(fmt::format("more than the limit of {} columns.", max_columns));
  }
  if (std::ranges::all_of(records.cells(), is_number)) {
    records.fail("the first line must name the columns, but it holds only numbers.");
  }
  std::vector<TableColumn> columns;
  std::set<std::string_view> seen;
  for (const std::string_view name : records.cells()) {
    if (find_invalid_utf8(name) != name.npos || name.find('\0') != name.npos) {
      records.fail("this is not UTF-8 text. Save the table as \"CSV UTF-8\".");
    }
    if (!name.empty() && !seen.insert(name).second) {
      records.fail(fmt::format("two columns are called {}.", in_quotes(name)));
    }
    columns.push_back({std::string(name)});
  }
  return columns;
}

}  // namespace

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 7> spellings{"",    "NA",  "N/A", "#N/A",
                                                      "NaN", "nan", "null"};
  return std::ranges::find(spellings, cell) != spellings.end();
}

std::vector<std::string> Table::column_names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const TableColumn& column : columns) names.push_back(column.name);
  return names;
}

void Table::fail(std::size_t row, const TableColumn& column, std::string_view cause) const {
  throw InputError(
      fmt::format("{}: line {}, column {}: {}", name, lines[row], in_quotes(column.name), cause));
}

void Table::require_numbers(const TableColumn& column) const {
  if (column.words == 0) return;
  fail(column.first_word_row, column, in_quotes(column.first_word) + " is not a finite number.");
}

Table read_table(const std::filesystem::path& file, Cells text) {
  Records records(file);
  if (!records.next()) throw InputError(file.string() + " is empty");
  Table table{file.string(), read_header(records)};
  if (std::ranges::any_of(records.cells(), is_number)) {
    table.notes.push_back(
        fmt::format("line {} is taken as the header, though it holds numbers", records.line()));
  }
  while (records.next()) {
    const auto cells = records.cells();
    if (cells.size() != table.columns.size()) {
      records.fail(fmt::format("{}, but the header has {}. Cells are separated by commas.",
                               counted(cells.size(), "cell"), table.columns.size()));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      add_cell(table.columns[i], cells[i]);
      if (text == Cells::keep) table.columns[i].cells.emplace_back(cells[i]);
    }
    table.lines.push_back(records.line());
  }
  return table;
}

}  // namespace lawsmith::core
