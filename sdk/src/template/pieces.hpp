#pragma once

#include <algorithm>

#include "lawsmith/expression.hpp"

namespace lawsmith {

/// One argument of a formula's root.
inline ExpressionView operand(ExpressionView formula, std::size_t which) {
  return subtree(formula, argument(formula, formula.size() - 1, which));
}

/// In rising order.
inline std::vector<std::uint32_t> variables_in(ExpressionView formula) {
  std::vector<std::uint32_t> found;
  for (const Node& node : formula) {
    if (node.is_variable()) found.push_back(node.index);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace lawsmith
