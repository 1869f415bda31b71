#include "units/mending.hpp"

#include <numeric>

namespace lawsmith::units {
namespace {

/// The work grows with the cube of the size.
constexpr std::size_t most_nodes_to_mend = 500;

double overlap(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Takes the direction out of each of the vectors.
void project_out(const Vector& direction, std::span<Vector> vectors) {
  const double length = overlap(direction, direction);
  for (Vector& each : vectors) add_multiple(direction, -overlap(direction, each) / length, each);
}

/// The equations that are left, by columns: some slacks must be chosen whose span has the faults.
struct Faults {
  std::vector<Vector> slacks;  ///< One for each node.
  std::vector<Vector> known;

  Faults(const std::vector<Vector>& rows, std::size_t nodes, std::size_t axes)
      : slacks(nodes), known(axes) {
    for (const Vector& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i)
        (i < nodes ? slacks[i] : known[i - nodes]).push_back(row[i]);
    }
  }

  [[nodiscard]] bool are_cured() const { return std::ranges::all_of(known, are_negligible); }

  /// Returns false if it adds nothing to those used so far.
  bool use(std::size_t node) {
    const Vector direction = slacks[node];
    if (are_negligible(direction)) return false;
    project_out(direction, slacks);
    project_out(direction, known);
    return true;
  }

  /// The slack that lies most nearly among the faults; of equals, the nearest to the root.
  [[nodiscard]] std::optional<std::size_t> best_cure() const {
    std::vector<Vector> faults = known;
    std::vector<Vector> outside = slacks;
    for (std::size_t i = 0; i < faults.size(); ++i) {
      if (are_negligible(faults[i])) continue;
      project_out(faults[i], outside);
      project_out(faults[i], std::span(faults).subspan(i + 1));
    }
    std::optional<std::size_t> best;
    double least = 1;
    for (std::size_t node = slacks.size(); node-- > 0;) {
      if (are_negligible(slacks[node])) continue;
      const double share =
          overlap(outside[node], outside[node]) / overlap(slacks[node], slacks[node]);
      if (share > least || is_negligible(share - least)) continue;
      best = node;
      least = share;
    }
    return best;
  }
};

/// Few nodes whose slacks cure the faults. Exact constants come first, since they are there
/// already.
std::optional<std::vector<std::size_t>> nodes_to_mend(ExpressionView formula, const Faults& all) {
  Faults left = all;
  std::vector<std::size_t> chosen;
  for (std::size_t node = 0; node < formula.size(); ++node) {
    if (formula[node].is_exact() && left.use(node)) chosen.push_back(node);
  }
  while (!left.are_cured()) {
    const auto node = left.best_cure();
    if (!node) return std::nullopt;
    left.use(*node);
    chosen.push_back(*node);
  }
  for (std::size_t i = chosen.size(); i-- > 0;) {
    left = all;
    for (const std::size_t node : chosen) {
      if (node != chosen[i]) left.use(node);
    }
    if (left.are_cured()) chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return chosen;
}

/// Where a coefficient of the whole product reads best.
std::size_t first_factor(ExpressionView formula, std::size_t node, const Language& language) {
  while (language.role(formula[node]) == Role::product ||
         language.role(formula[node]) == Role::quotient) {
    node = argument(formula, node, 0);
  }
  return node;
}

}  // namespace

std::optional<Expression> with_carriers(ExpressionView formula, const Actions& actions,
                                        const Axes& axes) {
  const auto product = actions.language.find(Role::product);
  if (!product || formula.size() > most_nodes_to_mend) return std::nullopt;
  Equations equations;
  equations.pose_for_target(formula, actions, axes, Carriers::any_node);
  auto chosen = nodes_to_mend(formula, Faults(equations.left_over(), formula.size(), axes.count));
  if (!chosen) return std::nullopt;
  for (std::size_t& node : *chosen) node = first_factor(formula, node, actions.language);

  Expression result;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    const bool carries = std::ranges::count(*chosen, i) > 0;
    if (node.is_operation()) {
      push_operation(result, node.index, node.arity);
    } else {
      result.push_back(carries && node.is_exact() ? free_number(node.number()) : node);
    }
    if (!carries || node.is_constant()) continue;
    result.insert(result.end() - result.back().size, free_number(1));
    push_operation(result, *product, 2);
  }
  return result;
}

}  // namespace lawsmith::units
