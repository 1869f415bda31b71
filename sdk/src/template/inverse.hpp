#pragma once

#include <functional>
#include <optional>

#include "lawsmith/language.hpp"

namespace lawsmith {

inline bool has_inverse(Role role) { return role != Role::none && role != Role::absolute_value; }

/// What the subtree at `unknown` must be for `formula` to equal `target`, by undoing the operations
/// above it. Their other arguments pass through `rewrite`, which may give up with an empty result.
std::optional<Expression> solved_for(ExpressionView formula, std::size_t unknown,
                                     ExpressionView target, const Language& language,
                                     const std::function<Expression(ExpressionView)>& rewrite);

}  // namespace lawsmith
