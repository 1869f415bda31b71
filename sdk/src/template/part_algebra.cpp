#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/substitution.hpp"
#include "lawsmith/template.hpp"
#include "lawsmith/work.hpp"
#include "template/inverse.hpp"
#include "template/pieces.hpp"

namespace lawsmith {
namespace {

/// The inputs of a row at which the formula is fairly large, so that it is safe to divide by.
std::optional<Expression> anchor_for(ExpressionView formula, const Regression& regression) {
  const Sample<double> rows = regression.sample<double>(32);
  const auto values = evaluate(formula, regression.language(), rows.inputs, rows.rows);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return {};
  std::vector<std::size_t> order(rows.rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return std::abs(values[row]); });
  Expression anchor;
  for (std::size_t column = 0; column < rows.inputs.size(); ++column)
    anchor.push_back(free_number(rows.input(column)[order[2 * rows.rows / 3]]));
  return anchor;
}

/// Solves for one part after another, each time with the others as they stand.
class Recasting {
 public:
  Recasting(const Template& form, ExpressionView formula, Expression anchor, Bodies start)
      : bodies(std::move(start)),
        form_(form),
        outline_(form.outline()),
        formula_(formula),
        anchor_(std::move(anchor)) {}

  /// The nearest operation above a node of the outline that has no inverse.
  [[nodiscard]] std::optional<std::size_t> barrier_above(std::size_t node) const {
    auto above = parent_of(outline_, node);
    while (above && !form_.part_of(outline_[*above]) &&
           has_inverse(form_.language().role(outline_[*above]))) {
      above = parent_of(outline_, *above);
    }
    return above;
  }

  /// The body for which the call at `use` makes the outline equal to the formula.
  [[nodiscard]] std::optional<Expression> solve(std::size_t use) const {
    std::size_t top = outline_.size() - 1;
    ExpressionView target = formula_;
    if (const auto barrier = barrier_above(use)) {
      const auto twin = counterpart(*barrier);
      if (!twin) return std::nullopt;
      std::size_t which = 0;
      while ((top = argument(outline_, *barrier, which)) < use) ++which;
      target = operand(*twin, which);
    }
    const ExpressionView piece = subtree(outline_, top);
    const auto value = solved_for(piece, piece.size() - 1 - (top - use), target, form_.language(),
                                  [&](ExpressionView other) { return form_.fill(other, bodies); });
    if (!value) return std::nullopt;
    const std::vector<Expression> columns = columns_by_arguments(subtree(outline_, use));
    Expression body;
    if (!append_substituted(body, *value, meaning_in(columns))) return std::nullopt;
    return body;
  }

  Bodies bodies;

 private:
  /// The formula's largest use of the same operator, on no other inputs.
  [[nodiscard]] std::optional<ExpressionView> counterpart(std::size_t node) const {
    const auto inputs = variables_in(subtree(outline_, node));
    std::optional<ExpressionView> best;
    for (std::size_t root = 0; root < formula_.size(); ++root) {
      if (!formula_[root].is_operation() || formula_[root].index != outline_[node].index) continue;
      const ExpressionView found = subtree(formula_, root);
      if (std::ranges::includes(inputs, variables_in(found)) &&
          (!best || found.size() > best->size()))
        best = found;
    }
    return best;
  }

  /// A column that has no formula is held at the anchor.
  [[nodiscard]] std::function<ExpressionView(std::size_t)> meaning_in(
      const std::vector<Expression>& columns) const {
    return [&](std::size_t column) {
      return columns[column].empty() ? ExpressionView(&anchor_[column], 1) : columns[column];
    };
  }

  /// For f(a/b): a = u*b, with b held. Plain arguments come first, since they leave no choice.
  [[nodiscard]] std::vector<Expression> columns_by_arguments(ExpressionView call) const {
    std::vector<std::size_t> order(call.back().arity);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return operand(call, i).size(); });
    std::vector<Expression> columns(anchor_.size());
    const auto in_arguments = [&](ExpressionView other) {
      Expression result;
      if (!append_substituted(result, other, meaning_in(columns))) result.clear();
      return result;
    };
    for (const std::size_t i : order) {
      const Expression given = form_.fill(operand(call, i), bodies);
      for (std::size_t at = 0; at < given.size(); ++at) {
        const Node& node = given[at];
        if (!node.is_variable() || !columns[node.index].empty() ||
            std::ranges::count(given, node) > 1)
          continue;
        auto value = solved_for(given, at, Expression{variable(i)}, form_.language(), in_arguments);
        if (!value) continue;
        columns[node.index] = std::move(*value);
        break;
      }
      for (const std::uint32_t column : variables_in(given)) {
        if (columns[column].empty()) columns[column] = {anchor_[column]};
      }
    }
    return columns;
  }

  const Template& form_;
  ExpressionView outline_;
  ExpressionView formula_;
  Expression anchor_;
};

}  // namespace

PartAlgebra::PartAlgebra(const TemplateRule& rule, Meter& meter) : rule_(rule), meter_(meter) {
  for (const Template::Part& part : rule.form().parts())
    simplifiers_.emplace_back(part.language, rule.complexity_, rule.signs_[simplifiers_.size()]);
}

std::optional<Expression> PartAlgebra::rewrite(
    ExpressionView formula, const std::function<Expression(Simplifier&, Expression&)>& how) {
  auto bodies = rule_.form().split(formula, Template::Match::first_use);
  if (!bodies) return std::nullopt;
  for (std::size_t i = 0; Expression & body : *bodies) body = how(simplifiers_[i++], body);
  Expression result = rule_.form().assemble(*bodies);
  return result.empty() ? std::nullopt : std::optional(std::move(result));
}

std::optional<Expression> PartAlgebra::simplify(ExpressionView formula) {
  return rewrite(formula,
                 [](Simplifier& algebra, Expression& body) { return algebra.simplify(body); });
}

std::optional<Expression> PartAlgebra::restate(ExpressionView formula) {
  return rewrite(formula, [](Simplifier& algebra, Expression& body) {
    return algebra.restate(body).value_or(body);
  });
}

std::optional<Expression> PartAlgebra::recast(ExpressionView formula) {
  const Template& form = rule_.form();
  meter_.count(0, 5000 + simplification_work(formula));
  if (auto restated = restate(formula); restated && rule_.allows(*restated)) return restated;
  if (rule_.seeds().empty()) return std::nullopt;
  auto anchor = anchor_for(formula, rule_.regression_);
  auto start = form.split(rule_.seeds().front());
  if (!anchor || !start) return std::nullopt;
  Recasting recasting(form, formula, std::move(*anchor), std::move(*start));

  // A part behind a barrier depends on less of the rest, so those go first.
  std::vector<bool> is_solved(form.parts().size());
  const ExpressionView outline = form.outline();
  for (const bool behind_barrier : {true, false}) {
    for (std::size_t use = 0; use < outline.size(); ++use) {
      const auto part = form.part_of(outline[use]);
      if (!part || is_solved[*part] || recasting.barrier_above(use).has_value() != behind_barrier ||
          (outline[use].arity == 0 && !behind_barrier)) {
        continue;
      }
      const auto raw = recasting.solve(use);
      if (!raw) continue;
      meter_.count(0, simplification_work(*raw));
      auto body = simplifiers_[*part].restate(*raw);
      if (!body) continue;
      recasting.bodies[*part] = std::move(*body);
      is_solved[*part] = true;
    }
  }
  Expression result = form.assemble(recasting.bodies);
  const auto is_sound = [](const Node& node) {
    return !node.is_constant() || std::isfinite(node.number());
  };
  if (std::ranges::count(is_solved, true) == 0 || !std::ranges::all_of(result, is_sound) ||
      !rule_.allows(result)) {
    return std::nullopt;
  }
  return result;
}

}  // namespace lawsmith
