#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lawsmith/language.hpp"

/// What it costs to write a formula down, in nats: minus the logarithm of how likely a law is to
/// look like that.
namespace lawsmith {

/// What a constant does in its formula.
enum class Use : std::uint8_t { exponent, factor, addend, whole, other };

Use use_of(ExpressionView formula, std::size_t node, const Language& language);

/// Fractions such as 5/7 and 13/4, which chance offers more often than nature does.
bool is_unusual_exponent(const ExactNumber& number);

/// An exact constant's value: little for 1, 2, 1/2 and pi, more for 5/9.
double exact_length(const ExactNumber& number, Use use);

/// The value of a free constant whose standard error is `error`. A short decimal costs only its
/// digits, however well it is known.
double free_length(double value, double error, Use use);

/// Everything but the digits of the free constants.
double structure_length(ExpressionView formula, const Language& language);

/// The whole formula. `information` is the Hessian of the data's negative log-likelihood with
/// respect to the free constants, each in units of its `prior_width`.
double formula_length(ExpressionView formula, const Language& language,
                      std::span<const double> information);

/// How far a constant could have been from its value, before the data were seen.
double prior_width(double value, Use use);

}  // namespace lawsmith
