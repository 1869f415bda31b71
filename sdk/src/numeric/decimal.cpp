#include "numeric/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace lawsmith {

Decimal shortest_decimal(double value) {
  std::array<char, 32> text{};
  char* end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr;
  char* mark = std::find(text.begin(), end, 'e');
  Decimal result{};
  result.digits = static_cast<int>(
      std::count_if(text.begin(), mark, [](char c) { return c >= '0' && c <= '9'; }));
  if (mark != end) std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, result.exponent);
  return result;
}

double round_to_digits(double value, int digits) {
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, digits - 1).ptr;
  std::from_chars(text.begin(), end, value);
  return value;
}

}  // namespace lawsmith
