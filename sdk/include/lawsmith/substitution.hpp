#pragma once

#include "lawsmith/expression.hpp"

namespace lawsmith {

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
