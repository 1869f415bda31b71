#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "lawsmith/language.hpp"

namespace lawsmith {

inline constexpr std::size_t max_formula_bytes = 1'000'000;
/// Brackets, calls, signs and exponents inside one another.
inline constexpr std::size_t max_formula_nesting = 1'000;

/// Reads infix text. Throws InputError, naming the position and the cause.
Expression parse(std::string_view text, const Language& language);

/// Infix text that `parse` reads back to the same nodes, bit for bit, if the constants are finite
/// and the text is within the limits above.
std::string print(ExpressionView formula, const Language& language);

}  // namespace lawsmith
