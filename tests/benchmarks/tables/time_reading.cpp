// Prints the processor time in seconds that reading a table takes, and its number of rows.

#include <fmt/core.h>

#include <ctime>

#include "table/table.hpp"

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::clock_t start = std::clock();
  const lawsmith::core::Table table = lawsmith::core::read_table(arguments[1]);
  fmt::print("{} {}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, table.rows());
}
