#include "lawsmith/expression.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>

#include "lawsmith/random.hpp"

namespace lawsmith {
namespace {

std::uint64_t hash_nodes(ExpressionView nodes, bool with_free_values) {
  constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15U;
  std::uint64_t state = nodes.size();
  for (const Node& node : nodes) {
    const auto words = node.constant.as<std::array<std::uint64_t, 3>>();
    const std::uint64_t value = words[0] + std::rotl(words[1], 21) + std::rotl(words[2], 42);
    const std::uint64_t symbol = std::uint64_t{node.index} << 2U | static_cast<unsigned>(node.kind);
    const bool with_value = with_free_values || !node.is_free();
    state = (std::rotl(state, 23) ^ (symbol * multiplier + (with_value ? value : 0))) * multiplier;
  }
  return scramble(state);
}

}  // namespace

Node exact_number(std::int64_t numerator, std::int64_t denominator, bool times_pi) {
  const std::int64_t divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
  numerator /= divisor;
  denominator /= divisor;
  times_pi = times_pi && numerator != 0;
  // In the order in which the printed text, 3*pi/2, is evaluated.
  const double value = static_cast<double>(numerator) * (times_pi ? std::numbers::pi : 1) /
                       static_cast<double>(denominator);
  const ExactNumber number{value, numerator, static_cast<std::int32_t>(denominator),
                           times_pi ? 1 : 0};
  return {NodeKind::exact_constant, 0, 1, 0, Constant::of(number)};
}

Expression operation(OperatorId id, std::initializer_list<ExpressionView> arguments) {
  Expression result;
  std::size_t size = 1;
  for (const ExpressionView part : arguments) size += part.size();
  result.reserve(size);
  for (const ExpressionView part : arguments) append(result, part);
  push_operation(result, id, arguments.size());
  return result;
}

void splice(ExpressionView nodes, std::size_t root, ExpressionView replacement,
            Expression& result) {
  const std::size_t removed = nodes[root].size;
  const ExpressionView before = nodes.first(root + 1 - removed);
  const auto growth = static_cast<std::uint16_t>(replacement.size() - removed);
  result.resize(nodes.size() - removed + replacement.size());
  auto next = std::ranges::copy(replacement, std::ranges::copy(before, result.begin()).out).out;
  for (std::size_t distance = 1; const Node& node : nodes.subspan(root + 1)) {
    const int is_ancestor = node.size > distance++;
    *next = node;
    next++->size = static_cast<std::uint16_t>(node.size + (growth & -is_ancestor));
  }
}

std::size_t depth(ExpressionView nodes) {
  std::size_t deepest = 0;
  for (std::size_t end = nodes.size() - 1; end > 0; end -= nodes[end - 1].size) {
    deepest = std::max(deepest, depth(subtree(nodes, end - 1)));
  }
  return deepest + 1;
}

std::size_t count_free_constants(ExpressionView nodes) {
  std::size_t count = 0;
  for (const Node& node : nodes) count += static_cast<std::size_t>(node.is_free());
  return count;
}

std::uint64_t hash(ExpressionView nodes) { return hash_nodes(nodes, true); }

std::uint64_t hash_shape(ExpressionView nodes) { return hash_nodes(nodes, false); }

}  // namespace lawsmith
