#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lawsmith/kernel.hpp"
#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// The part that an operator plays in algebra. The parser, printer, simplifier and fitters ask by
/// role, never by name. The first six print as `+ - * / ^` and a leading `-`.
enum class Role : std::uint8_t {
  none,
  sum,
  difference,
  product,
  quotient,
  power,
  negation,
  fixed_power,  ///< x^Facts::exponent, NaN for a negative x unless the exponent is an integer.
  exponential,
  logarithm,  ///< The natural one.
  absolute_value,
};

enum class Parity : std::uint8_t { none, even, odd };

/// What holds for an operator wherever it is defined. Leaving a fact out is always safe.
struct Facts {
  bool commutative = false;
  bool associative = false;
  bool idempotent = false;         ///< f(f(x)) = f(x), or f(x, x) = x.
  bool non_negative = false;       ///< f >= 0.
  bool smooth = true;              ///< False if it jumps, as comparisons and rounding do.
  Parity parity = Parity::none;    ///< f(-x) = f(x), or -f(x).
  std::optional<double> identity;  ///< f(x, identity) = x.
  double exponent = 0;             ///< For Role::fixed_power.
  double period = 0;               ///< f(x + period) = f(x); 0 if there is none.
  std::string undoes;              ///< The name of a g with f(g(x)) = x: `sin` undoes `asin`.
  std::string quarter_turn;  ///< The name of a g with f(x + period/4) = g(x): `cos` for `sin`.
};

/// Everything that Lawsmith knows about one operator.
struct Operator {
  static constexpr std::string_view kind = "operator";

  std::string name;
  std::string help;
  std::size_t arity = 1;
  Role role = Role::none;
  Facts facts;
  Kernels precise;  ///< On the run's value type: `double` for real numbers.
  Kernels single;   ///< On `float`, for screening. Without them the search stays in double.
  std::shared_ptr<const void> context;  ///< Passed to each kernel.
  /// The name of the value type that it takes and gives. Only real operators must have partials.
  std::string value_type{real_values};
};

}  // namespace lawsmith
