#pragma once

#include "algebra/algebra.hpp"

namespace lawsmith::algebra {

/// Drops the operations that facts alone show to be idle. It reads no constant and assumes no law
/// of arithmetic, so it holds for any value type.
Expression simplify_by_facts(ExpressionView formula, const Language& language,
                             std::span<const Relations> relations);

}  // namespace lawsmith::algebra
