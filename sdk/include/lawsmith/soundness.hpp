#pragma once

#include <span>

#include "lawsmith/language.hpp"

// Checks for `persist`. A checkpoint may be damaged or come from a stranger, so a task checks each
// restored formula, size and index before it relies on it.
namespace lawsmith {

/// Throws InputError unless it holds.
void require_sound(bool condition);

/// Whether the nodes make one formula of the language's variables and known operators.
bool is_well_formed(ExpressionView formula, const Language& language);
bool are_well_formed(std::span<const Expression> formulas, const Language& language);
/// Whether its byte is 0 or 1. Reading any other as a `bool` is undefined. An Archive checks this
/// itself, except within a struct that has no `persist` method.
bool is_bool(const bool& restored);

}  // namespace lawsmith
