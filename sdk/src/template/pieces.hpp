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

/// Appends the formula with `meaning(index)` for each variable. False if `out` grows too large.
template <class Meaning>
bool append_substituted(Expression& out, ExpressionView formula, const Meaning& meaning) {
  for (const Node& node : formula) {
    if (node.is_operation()) {
      push_operation(out, node.index, node.arity);
    } else if (node.is_variable()) {
      append(out, meaning(node.index));
    } else {
      out.push_back(node);
    }
    if (out.size() > max_nodes) return false;
  }
  return true;
}

}  // namespace lawsmith
