#include "lawsmith/problem.hpp"

#include <algorithm>

#include "lawsmith/template.hpp"

namespace lawsmith {
namespace {

/// The most operations `id` on any path down from the arguments of the root.
int most_below(ExpressionView nodes, OperatorId id) {
  int most = 0;
  for (std::size_t end = nodes.size() - 1; end > 0; end -= nodes[end - 1].size) {
    const Node& child = nodes[end - 1];
    if (!child.is_operation()) continue;
    most = std::max(most, most_below(subtree(nodes, end - 1), id) + (child.index == id ? 1 : 0));
  }
  return most;
}

bool operation_is_within_limits(ExpressionView nodes, const Problem& problem) {
  const std::size_t root = nodes.size() - 1;
  const OperatorId id = nodes[root].index;
  for (const auto& rule : problem.constraints.nested) {
    if (rule.outer == id && most_below(nodes, rule.inner) > rule.most) return false;
  }
  for (const auto& rule : problem.constraints.arguments) {
    for (std::size_t i = 0; rule.of == id && i < rule.most.size(); ++i) {
      if (rule.most[i] == Constraints::unlimited) continue;
      const ExpressionView part = subtree(nodes, argument(nodes, root, i));
      if (problem.complexity.measure(part, problem.language) > rule.most[i]) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<int> Problem::admits(ExpressionView formula) const {
  if (formula.empty() || formula.size() > max_nodes) return std::nullopt;
  // A template's outer form may use any operator, and its rule checks those of the parts.
  if (!language.allows(formula) && rule<TemplateRule>() == nullptr) return std::nullopt;
  const int size = complexity.measure(formula, language);
  if (size > constraints.max_size) return std::nullopt;
  const auto deepest = static_cast<std::size_t>(constraints.max_depth);
  if (formula.size() > deepest && depth(formula) > deepest) return std::nullopt;
  for (const auto& each : rules) {
    if (!each->allows(formula)) return std::nullopt;
  }
  if (constraints.nested.empty() && constraints.arguments.empty()) return size;
  for (std::size_t root = 0; root < formula.size(); ++root) {
    if (formula[root].is_operation() &&
        !operation_is_within_limits(subtree(formula, root), *this)) {
      return std::nullopt;
    }
  }
  return size;
}

std::optional<Expression> Problem::admissible(ExpressionView formula) const {
  std::optional<Expression> result(std::in_place, formula.begin(), formula.end());
  const auto* form = rule<TemplateRule>();
  for (const auto& each : rules) {
    if (!result || each->allows(*result)) continue;
    result = form != nullptr && form != each.get() ? form->mended_by(*each, *result)
                                                   : each->mended(*result);
  }
  return result && admits(*result) ? result : std::nullopt;
}

}  // namespace lawsmith
