#pragma once

#include <string>
#include <string_view>

#include "lawsmith/language.hpp"

namespace lawsmith {

/// Reads infix text. Throws InputError, naming the position and the cause.
Expression parse(std::string_view text, const Language& language);

/// Infix text that `parse` reads back to the same nodes, bit for bit.
std::string print(ExpressionView formula, const Language& language);

}  // namespace lawsmith
