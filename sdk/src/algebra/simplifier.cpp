#include "lawsmith/simplifier.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "algebra/by_facts.hpp"
#include "algebra/rearrange.hpp"
#include "algebra/writer.hpp"

namespace lawsmith {
namespace {

using Roots = algebra::Algebra::Roots;
using Layout = algebra::Writer::Layout;
/// Complexity, nodes and free constants.
using Cost = std::tuple<int, std::size_t, std::size_t>;

/// Rewrites of equal cost must come to rest within this many steps, or they are all dropped.
constexpr int most_level_steps = 4;
/// The algebra recurses, and must stay within a thread's stack.
bool is_too_deep_for_algebra(ExpressionView formula) {
  constexpr std::size_t deepest = 1000;
  return formula.size() > deepest && depth(formula) > deepest;
}

/// Where a whole formula cannot be improved, its parts are tried, down to this depth.
constexpr int deepest_retry = 8;

/// The ways to rewrite a formula, from the most readable to the least.
constexpr std::array<std::pair<Roots, Layout>, 2> attempts{
    {{Roots::split, Layout::natural}, {Roots::kept, Layout::cheapest}}};

/// Whether the usual way to write a formula is near enough in cost to the way it was given.
bool is_affordable(const Cost& usual, const Cost& given) {
  const int complexity = std::get<0>(given);
  return std::get<0>(usual) <= complexity + complexity / 4 + 2 &&
         std::get<2>(usual) <= std::get<2>(given);
}

}  // namespace

struct Simplifier::Workspace {
  Workspace(const Language& run_language, const Complexity& run_complexity, std::vector<Sign> signs)
      : language(run_language), complexity(run_complexity), rules(language, std::move(signs)) {
    if (language.is_real()) writer.emplace(rules, complexity);
  }

  [[nodiscard]] Cost cost(ExpressionView formula) const {
    return {complexity.measure(formula, language), formula.size(), count_free_constants(formula)};
  }

  algebra::Ref read(ExpressionView formula, Roots roots = Roots::split) {
    rules.store().clear();
    return rules.read(formula, roots);
  }

  /// Appends the formula rewritten as a whole if that costs no more, or else part by part.
  void improve(ExpressionView formula, Expression& result, int depth = 0) {
    const Node& root = formula.back();
    if (!root.is_operation() || depth > deepest_retry) return append(result, formula);
    const std::size_t start = result.size();
    const Cost limit = cost(formula);
    for (const auto& [roots, layout] : attempts) {
      if (!writer->write(read(formula, roots), layout, result)) break;
      if (cost(ExpressionView(result).subspan(start)) <= limit) return;
      result.resize(start);
    }
    for (std::size_t i = 0; i < root.arity; ++i) {
      improve(subtree(formula, argument(formula, formula.size() - 1, i)), result, depth + 1);
    }
    push_operation(result, root.index, root.arity);
  }

  void step(ExpressionView formula, Expression& result) {
    result.clear();
    if (writer) return improve(formula, result);
    result = algebra::simplify_by_facts(formula, language, rules.relations());
  }

  /// Steps depend only on their input, so starting again from the result retraces the last ones
  /// and ends at the same formula.
  Expression settle(ExpressionView formula) {
    Expression best(formula.begin(), formula.end());
    Cost lowest = cost(best);
    current = best;
    for (int level_steps = 0; level_steps < most_level_steps; ++level_steps) {
      step(current, next);
      if (next == current) {
        best = current;
        break;
      }
      const Cost next_cost = cost(next);
      if (next_cost > lowest || next.size() > max_nodes) break;
      if (next_cost < lowest) {
        best = next;
        lowest = next_cost;
        level_steps = -1;
      }
      current.swap(next);
    }
    return best;
  }

  const Language& language;
  const Complexity& complexity;
  algebra::Algebra rules;
  std::optional<algebra::Writer> writer;  ///< Only for real numbers.
  Expression current;
  Expression next;
};

Simplifier::Simplifier(const Language& language, const Complexity& complexity,
                       std::vector<Sign> signs)
    : workspace_(std::make_unique<Workspace>(language, complexity, std::move(signs))) {}
Simplifier::Simplifier(Simplifier&&) noexcept = default;
Simplifier::~Simplifier() = default;

Expression Simplifier::simplify(ExpressionView formula) {
  if (is_too_deep_for_algebra(formula)) return {formula.begin(), formula.end()};
  return workspace_->settle(formula);
}

std::optional<Expression> Simplifier::restate(ExpressionView formula) {
  Workspace& work = *workspace_;
  Expression written;
  if (is_too_deep_for_algebra(formula)) {
    append(written, formula);
  } else if (work.writer) {
    work.writer->write(work.read(formula), Layout::natural, written);
  } else {
    work.step(formula, written);
  }
  const bool usable = !written.empty() && work.language.allows(written);
  if (!work.language.allows(formula))
    return usable ? std::optional(simplify(written)) : std::nullopt;
  return simplify(usable && is_affordable(work.cost(written), work.cost(formula)) ? written
                                                                                  : formula);
}

std::vector<Expression> Simplifier::rearrangements(ExpressionView formula) {
  std::vector<Expression> found;
  Workspace& work = *workspace_;
  if (!work.writer || is_too_deep_for_algebra(formula)) return found;
  const auto offer = [&](algebra::Ref form, Layout layout) {
    Expression written;
    if (work.writer->write(form, layout, written) && !std::ranges::equal(written, formula) &&
        std::ranges::find(found, written) == found.end()) {
      found.push_back(std::move(written));
    }
  };
  algebra::Algebra& rules = work.rules;
  const algebra::Ref given = work.read(formula);
  const algebra::Ref expanded = multiply_out(rules, given);
  offer(expanded, Layout::as_given);
  offer(expanded, Layout::natural);
  offer(take_out_common_factors(rules, given), Layout::as_given);
  offer(over_common_denominator(rules, given), Layout::as_given);
  offer(group_by_shared_factor(rules, expanded), Layout::as_given);
  offer(recognise_squares(rules, expanded), Layout::natural);
  return found;
}

}  // namespace lawsmith
