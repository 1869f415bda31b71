#pragma once

namespace lawsmith {

/// The shortest decimal that reads back as a number: 0.0130 has 2 digits and the exponent -2.
struct Decimal {
  int digits;
  int exponent;
};
Decimal shortest_decimal(double value);

double round_to_digits(double value, int digits);

}  // namespace lawsmith
