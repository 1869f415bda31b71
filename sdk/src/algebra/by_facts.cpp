#include "algebra/by_facts.hpp"

#include <algorithm>
#include <tuple>

namespace lawsmith::algebra {
namespace {

/// Whether the operation is already done by its argument, the last subtree of `nodes`. Leaves there
/// what stands for the operation, or else its argument.
bool absorb_unary(Expression& nodes, OperatorId id, const Language& language,
                  const Relations& related) {
  const Facts& facts = language[id].facts;
  while (facts.parity == Parity::even && language.role(nodes.back()) == Role::negation) {
    nodes.pop_back();
  }
  if (nodes.back().arity != 1) return false;
  if (related.undoes == nodes.back().index) {
    nodes.pop_back();
    return true;
  }
  return facts.idempotent && nodes.back().index == id;
}

bool absorb_binary(Expression& nodes, const Facts& facts) {
  const ExpressionView right = subtree(nodes, nodes.size() - 1);
  const ExpressionView left = subtree(nodes, nodes.size() - 1 - right.size());
  if (facts.idempotent && std::ranges::equal(left, right)) {
    nodes.resize(nodes.size() - right.size());
    return true;
  }
  const auto rank = [](ExpressionView part) {
    return std::tuple(part.back().kind, part.back().index, part.size());
  };
  if (facts.commutative && rank(right) < rank(left)) {
    const auto middle = nodes.end() - std::ssize(right);
    std::rotate(middle - std::ssize(left), middle, nodes.end());
  }
  return false;
}

}  // namespace

Expression simplify_by_facts(ExpressionView formula, const Language& language,
                             std::span<const Relations> relations) {
  Expression nodes;
  for (const Node& node : formula) {
    if (!node.is_operation()) {
      nodes.push_back(node);
      continue;
    }
    if (node.arity == 1 && absorb_unary(nodes, node.index, language, relations[node.index]))
      continue;
    if (node.arity == 2 && absorb_binary(nodes, language[node.index].facts)) continue;
    push_operation(nodes, node.index, node.arity);
  }
  return nodes;
}

}  // namespace lawsmith::algebra
