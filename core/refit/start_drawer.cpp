#include "refit/start_drawer.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::core {

StartDrawer::StartDrawer(TiedFormula formula, const Regression& regression,
                         const Sample<double>& sample)
    : formula_(std::move(formula)),
      regression_(regression),
      sample_(sample),
      evaluator_(regression.language()) {
  auto tie = formula_.ties.begin();
  for (const Node& node : formula_.nodes) constant_at_.push_back(node.is_free() ? *tie++ : 0);
}

bool StartDrawer::has_waves() const {
  for (std::size_t at = 0; at < formula_.nodes.size(); ++at) {
    const Node& node = formula_.nodes[at];
    if (node.is_operation() && regression_.language()[node.index].facts.period > 0 &&
        count_free_constants(subtree(formula_.nodes, at)) > 0) {
      return true;
    }
  }
  return false;
}

std::vector<double> StartDrawer::complete(PartialValues values, Random& random) {
  values_ = std::move(values);
  random_ = &random;
  spread_ = random.chance(0.8) ? random.uniform(0, 1.5) : 4;
  std::vector<double> result(values_.size());
  const auto copy = [&] {
    std::ranges::transform(values_, result.begin(), [](auto value) { return value.value_or(1); });
  };
  copy();
  formula_.set_constants(result);
  draw(formula_.nodes.size() - 1, regression_.target_summary().typical);
  copy();
  return result;
}

bool StartDrawer::is_drawn(std::size_t root) const {
  for (std::size_t at = root + 1 - formula_.nodes[root].size; at <= root; ++at) {
    if (formula_.nodes[at].is_free() && !values_[constant_at_[at]]) return false;
  }
  return true;
}

bool StartDrawer::has_input(std::size_t root) const {
  return std::ranges::any_of(subtree(formula_.nodes, root), &Node::is_variable);
}

double StartDrawer::size_of(std::size_t root) {
  for (int attempt = 0; attempt < 3; ++attempt) {
    const std::size_t row = random_->below(sample_.rows);
    const Block block{row - row % row_multiple, row % row_multiple + 1};
    const double value =
        evaluator_.values(subtree(formula_.nodes, root), sample_.inputs, block)[block.count - 1];
    if (std::isnormal(value)) return std::abs(value);
  }
  return 1;
}

double StartDrawer::log_uniform(double low, double high) {
  return low * std::pow(high / low, random_->uniform());
}

void StartDrawer::draw_leaf(std::size_t constant, double value) {
  values_[constant] = value;
  for (std::size_t at = 0; at < formula_.nodes.size(); ++at) {
    Node& node = formula_.nodes[at];
    if (node.is_free() && constant_at_[at] == constant) node = free_number(value);
  }
}

void StartDrawer::draw(std::size_t root, double size) {
  if (is_drawn(root)) return;
  const Node node = formula_.nodes[root];
  if (node.is_free()) {
    // People write their laws so that most constants are positive.
    const double sign = random_->chance(0.25) ? -1 : 1;
    draw_leaf(constant_at_[root], sign * size * std::exp(spread_ * random_->normal()));
    return;
  }
  const Operator& record = regression_.language()[node.index];
  switch (record.role) {
    case Role::sum:
    case Role::difference:
    case Role::product:
    case Role::quotient:
      draw_pair(root, size);
      return;
    case Role::power:
      draw_power(root, size);
      return;
    case Role::fixed_power:
      draw(root - 1, std::pow(size, 1 / record.facts.exponent));
      return;
    case Role::negation:
    case Role::absolute_value:
      draw(root - 1, size);
      return;
    default:
      break;
  }
  if (record.arity == 2 && record.facts.units != UnitRule::pure) {
    draw_pair(root, size);
    return;
  }
  // A wave may have as many periods as the rows can show.
  const double most = record.facts.period > 0 ? static_cast<double>(sample_.rows) : 5;
  for (std::size_t which = 0; which < node.arity; ++which)
    draw(argument(formula_.nodes, root, which), log_uniform(0.3, most));
}

/// One argument is settled first, and the other follows from it.
void StartDrawer::draw_pair(std::size_t root, double size) {
  const std::size_t left = argument(formula_.nodes, root, 0);
  const std::size_t right = root - 1;
  const bool right_leads =
      !is_drawn(left) && (is_drawn(right) || (has_input(right) && !has_input(left)));
  const std::size_t leader = right_leads ? right : left;
  const std::size_t follower = right_leads ? left : right;
  const Role role = regression_.language().role(formula_.nodes[root]);
  const bool scales = role == Role::product || role == Role::quotient;
  draw(leader, scales && has_input(follower) && !has_input(leader) ? 1 : size);
  if (is_drawn(follower)) return;
  const double known = size_of(leader);
  if (role == Role::product) {
    draw(follower, size / known);
  } else if (role == Role::quotient) {
    draw(follower, right_leads ? size * known : known / size);
  } else if (formula_.nodes[follower].is_free() && random_->chance(0.5)) {
    // A position among the data, such as a peak's.
    const double sign = random_->chance(0.25) ? -1 : 1;
    draw_leaf(constant_at_[follower], sign * known);
  } else {
    draw(follower, known);
  }
}

void StartDrawer::draw_power(std::size_t root, double size) {
  const std::size_t base = argument(formula_.nodes, root, 0);
  const Node exponent = formula_.nodes[root - 1];
  const bool is_fixed = exponent.is_exact() && exponent.number() != 0;
  draw(base, is_fixed ? std::pow(size, 1 / exponent.number()) : 1);
  draw(root - 1, 1);
}

}  // namespace lawsmith::core
