// Prints the processor time in seconds that reading a table takes.

#include <fmt/core.h>

#include <ctime>

#include "table/table.hpp"

namespace {

// Under a limit on processor time, the process's clock advances only with the kernel's ticks.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const double start = thread_seconds();
  const lawsmith::core::Table table = lawsmith::core::read_table(arguments[1]);
  fmt::print("{}\n", thread_seconds() - start);
}
