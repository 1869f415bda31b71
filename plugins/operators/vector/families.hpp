#pragma once

#include "lawsmith/vector_operator.hpp"

namespace lawsmith::simd {

void add_arithmetic(Operators operators);
void add_transcendental(Operators operators);
void add_piecewise(Operators operators);

}  // namespace lawsmith::simd
