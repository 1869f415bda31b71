#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "lawsmith/expression.hpp"

namespace lawsmith::projection {

/// A product of powers of inputs, such as a*b/c^2. In a piece it is one leaf: a variable node that
/// carries it in the place of a constant.
struct Monomial {
  static constexpr std::size_t capacity = 7;
  static constexpr int most_halves = 12;

  std::array<std::uint16_t, capacity> columns{};  ///< In rising order.
  std::array<std::int8_t, capacity> halves{};     ///< Twice each exponent; never 0.
  std::uint8_t count = 0;
  std::uint16_t unused = 0;  ///< No byte is padding, so equal monomials have equal bytes.

  static Monomial of(const Node& leaf) { return leaf.constant.as<Monomial>(); }
  static Monomial power(std::size_t column, int halves) {
    if (halves == 0 || std::abs(halves) > most_halves || column > UINT16_MAX) return {};
    return {{static_cast<std::uint16_t>(column)}, {static_cast<std::int8_t>(halves)}, 1};
  }
  [[nodiscard]] int halves_of(std::size_t factor) const { return halves[factor]; }
  /// The empty product is the constant 1.
  [[nodiscard]] Node leaf() const {
    return count == 0 ? exact_number(1) : Node{NodeKind::variable, 0, 1, 0, Constant::of(*this)};
  }

  [[nodiscard]] bool is_sound(std::size_t inputs) const;

  /// These return false, with the monomial in some valid state, if the result cannot be held.
  bool multiply(std::size_t column, int more_halves);
  bool multiply(const Monomial& other, int sign);
  bool raise(double exponent);
};

}  // namespace lawsmith::projection
