#include "objectives/shorter_forms.hpp"

#include <algorithm>

#include "lawsmith/value_regression.hpp"

namespace lawsmith {

std::vector<Expression> shorter_forms(ExpressionView formula, const Language& language,
                                      Inputs inputs) {
  const ValueType& type = language.values();
  // Empty if the value cannot be written.
  const auto as_constant = [&](ExpressionView part) {
    const Constant value = evaluate_values(part, language, inputs, 1)[0];
    return type.parse(type.print(value)) == value ? Expression{free_constant(value)} : Expression{};
  };
  std::vector<Expression> forms;
  for (std::size_t root = 0; root < formula.size(); ++root) {
    const Node& node = formula[root];
    if (!node.is_operation()) continue;
    const auto replace_by = [&](ExpressionView part) {
      if (!part.empty()) splice(formula, root, part, forms.emplace_back());
    };
    const auto argument_of = [](ExpressionView part, std::size_t which) {
      return subtree(part, argument(part, part.size() - 1, which));
    };
    const ExpressionView whole = subtree(formula, root);
    replace_by(as_constant(whole));
    for (std::size_t i = 0; i < node.arity; ++i) replace_by(argument_of(whole, i));

    // Constants that meet across a bracket: (a + 1) + 2, and 1 + (2 + a).
    if (node.arity != 2 || !language[node.index].facts.associative) continue;
    for (const std::size_t side : {0, 1}) {
      const auto join = [&](ExpressionView near, ExpressionView far) {
        return side == 0 ? operation(node.index, {near, far}) : operation(node.index, {far, near});
      };
      const ExpressionView inner = argument_of(whole, side);
      const ExpressionView outer = argument_of(whole, 1 - side);
      if (!inner.back().is_operation() || inner.back().index != node.index ||
          !outer.back().is_constant() || !argument_of(inner, 1 - side).back().is_constant()) {
        continue;
      }
      const Expression merged = as_constant(join(argument_of(inner, 1 - side), outer));
      if (!merged.empty()) replace_by(join(argument_of(inner, side), merged));
    }
  }
  std::ranges::stable_sort(forms, {}, [](const Expression& form) { return form.size(); });
  return forms;
}

}  // namespace lawsmith
