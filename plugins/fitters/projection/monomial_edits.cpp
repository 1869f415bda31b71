// The edits of a piece that change only its monomials.

#include <algorithm>
#include <cmath>

#include "piece_mutator.hpp"

namespace lawsmith::projection {

int PieceMutator::random_halves(std::size_t column) {
  const ColumnSummary& summary = summaries_[column];
  const double draw = random_.uniform();
  const int size = draw < 0.74 ? 2 : draw < 0.95 || !can_take_roots_ || summary.lowest < 0 ? 4 : 1;
  return can_divide_ && !summary.has_zero && random_.chance(0.4) ? -size : size;
}

Monomial PieceMutator::random_monomial() {
  const std::size_t first = random_.pick(palette_->columns);
  Monomial monomial = Monomial::power(first, random_.chance(0.5) ? 2 : random_halves(first));
  for (double more = 0.5; random_.chance(more); more *= 0.9) {
    const std::size_t column = random_.pick(palette_->columns);
    if (column != first) monomial.multiply(column, random_halves(column));
  }
  return monomial;
}

double PieceMutator::typical(const Monomial& monomial) const {
  double size = 1;
  for (std::size_t i = 0; i < monomial.count; ++i) {
    const double root = std::sqrt(summaries_[monomial.columns[i]].typical);
    const double factor = monomial.halves[i] > 0 ? root : 1 / root;
    for (int left = std::abs(monomial.halves[i]); left > 0; --left) size *= factor;
  }
  return size;
}

std::optional<std::size_t> PieceMutator::random_monomial_leaf(ExpressionView nodes) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(nodes, &Node::is_variable));
  std::size_t skipped = random_.below(count);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].is_variable() && skipped-- == 0) return i;
  }
  return std::nullopt;
}

bool PieceMutator::step_monomial(Expression& nodes) {
  const auto at = random_monomial_leaf(nodes);
  if (!at) return false;
  const Monomial before = Monomial::of(nodes[*at]);
  Monomial after = before;
  const auto step_one = [&] {
    const std::size_t column = random_.pick(palette_->columns);
    const int halves = random_halves(column);
    const auto* present =
        std::find(after.columns.begin(), after.columns.begin() + after.count, column);
    const bool may_fall = present != after.columns.begin() + after.count;
    return after.multiply(column, may_fall && random_.chance(0.2) ? -halves : halves);
  };
  const double draw = random_.uniform();
  const std::size_t factor = random_.below(before.count);
  bool done = false;
  if (draw < 0.08) {
    done = after.raise(random_.pick(std::array{-1.0, 2.0, 0.5}));
  } else if (draw < 0.2) {
    done = after.multiply(before.columns[factor], -before.halves[factor]);
  } else if (draw < 0.32) {
    done = after.multiply(before.columns[factor], -before.halves[factor]) &&
           after.multiply(random_.pick(palette_->columns), before.halves[factor]);
  } else {
    done = step_one() && (draw < 0.8 || step_one());
  }
  if (!done) return false;
  nodes[*at] = after.leaf();

  // A coefficient follows its monomial, so that their product keeps its size.
  const auto multiplies = [&](std::size_t node) {
    return node < nodes.size() && language_.role(nodes[node]) == Role::product;
  };
  Node* coefficient = multiplies(*at + 1)   ? &nodes[*at - 1]
                      : multiplies(*at + 2) ? &nodes[*at + 1]
                                            : nullptr;
  if (coefficient != nullptr && coefficient->is_free()) {
    *coefficient = free_number(coefficient->number() * typical(before) / typical(after));
  }
  return true;
}

// The terms of a law often repeat one pattern in different inputs.
bool PieceMutator::rename_inputs(Expression& nodes) {
  const std::vector<std::uint32_t>& columns = palette_->columns;
  const std::uint64_t key = random_.bits();
  const double share = random_.chance(0.5) ? 1 : 0.4;
  for (Node& node : nodes) {
    if (!node.is_variable()) continue;
    const Monomial before = Monomial::of(node);
    Monomial after;
    for (std::size_t i = 0; i < before.count; ++i) {
      Random for_column{key, before.columns[i]};
      after.multiply(for_column.chance(share) ? for_column.pick(columns) : before.columns[i],
                     before.halves[i]);
    }
    node = after.leaf();
  }
  return true;
}

}  // namespace lawsmith::projection
