#include "monomial.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::projection {

bool Monomial::is_sound(std::size_t inputs) const {
  if (count == 0 || count > capacity) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (columns[i] >= inputs || (i > 0 && columns[i] <= columns[i - 1]) || halves[i] == 0 ||
        std::abs(halves[i]) > most_halves) {
      return false;
    }
  }
  return true;
}

bool Monomial::multiply(std::size_t column, int more_halves) {
  std::size_t at = 0;
  while (at < count && columns[at] < column) ++at;
  const bool present = at < count && columns[at] == column;
  const int total = more_halves + (present ? halves[at] : 0);
  if (std::abs(total) > most_halves || column > UINT16_MAX) return false;
  if (!present) {
    if (count == capacity) return false;
    for (std::size_t i = count++; i > at; --i) {
      columns[i] = columns[i - 1];
      halves[i] = halves[i - 1];
    }
    columns[at] = static_cast<std::uint16_t>(column);
  }
  halves[at] = static_cast<std::int8_t>(total);
  if (total != 0) return true;
  for (--count; at < count; ++at) {
    columns[at] = columns[at + 1];
    halves[at] = halves[at + 1];
  }
  columns[count] = 0;
  halves[count] = 0;
  return true;
}

bool Monomial::multiply(const Monomial& other, int sign) {
  for (std::size_t i = 0; i < other.count; ++i) {
    if (!multiply(other.columns[i], sign * other.halves[i])) return false;
  }
  return true;
}

bool Monomial::raise(double exponent) {
  for (std::size_t i = 0; i < count; ++i) {
    const double raised = halves[i] * exponent;
    if (raised == 0 || raised != std::trunc(raised) || std::abs(raised) > most_halves) return false;
    halves[i] = static_cast<std::int8_t>(raised);
  }
  return true;
}

}  // namespace lawsmith::projection
