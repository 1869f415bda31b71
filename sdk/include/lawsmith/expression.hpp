#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "lawsmith/constant.hpp"

namespace lawsmith {

class Archive;

/// An operator's index in the run's Language.
using OperatorId = std::uint32_t;

inline constexpr std::size_t max_arity = 16;
inline constexpr std::size_t max_nodes = 10'000;

enum class NodeKind : std::uint8_t { variable, free_constant, exact_constant, operation };

struct Node {
  NodeKind kind = NodeKind::variable;
  std::uint8_t arity = 0;
  std::uint16_t size = 1;   ///< Nodes in the subtree that ends here.
  std::uint32_t index = 0;  ///< The input column, or the OperatorId.
  Constant constant;

  [[nodiscard]] bool is_variable() const { return kind == NodeKind::variable; }
  [[nodiscard]] bool is_free() const { return kind == NodeKind::free_constant; }
  [[nodiscard]] bool is_exact() const { return kind == NodeKind::exact_constant; }
  [[nodiscard]] bool is_constant() const { return is_free() || is_exact(); }
  [[nodiscard]] bool is_operation() const { return kind == NodeKind::operation; }
  /// The value of a real constant.
  [[nodiscard]] double number() const { return constant.as<double>(); }
  bool operator==(const Node&) const = default;
  void persist(Archive& archive);
};

/// A formula in postfix order: arguments from first to last, then their operator.
using Expression = std::vector<Node>;
using ExpressionView = std::span<const Node>;

inline Node variable(std::size_t column) {
  return {NodeKind::variable, 0, 1, static_cast<std::uint32_t>(column), {}};
}
inline Node free_constant(const Constant& value) {
  return {NodeKind::free_constant, 0, 1, 0, value};
}
inline Node free_number(double value) { return free_constant(Constant::of(value)); }
/// numerator/denominator, times pi if asked; reduced to lowest terms.
Node exact_number(std::int64_t numerator, std::int64_t denominator = 1, bool times_pi = false);

/// Appends an operation on the last `arity` subtrees of `nodes`.
inline void push_operation(Expression& nodes, OperatorId id, std::size_t arity) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < arity; ++i) size += nodes[nodes.size() - 1 - size].size;
  nodes.push_back({NodeKind::operation,
                   static_cast<std::uint8_t>(arity),
                   static_cast<std::uint16_t>(size + 1),
                   id,
                   {}});
}
inline void append(Expression& nodes, ExpressionView more) {
  nodes.insert(nodes.end(), more.begin(), more.end());
}
Expression operation(OperatorId id, std::initializer_list<ExpressionView> arguments);

/// The subtree whose root is at `root`.
inline ExpressionView subtree(ExpressionView nodes, std::size_t root) {
  return nodes.subspan(root + 1 - nodes[root].size, nodes[root].size);
}
/// The position of the root of argument `which` (from 0) of the operation at `root`.
inline std::size_t argument(ExpressionView nodes, std::size_t root, std::size_t which) {
  std::size_t position = root - 1;
  for (std::size_t i = nodes[root].arity - 1U; i > which; --i) position -= nodes[position].size;
  return position;
}
/// The position of the operation that takes `node` as an argument; nothing for the root.
inline std::optional<std::size_t> parent_of(ExpressionView nodes, std::size_t node) {
  for (std::size_t above = node + 1; above < nodes.size(); ++above) {
    if (nodes[above].size > above - node) return above;
  }
  return std::nullopt;
}
/// Writes to `result` the formula with its subtree at `root` replaced. Neither view may alias it.
void splice(ExpressionView nodes, std::size_t root, ExpressionView replacement, Expression& result);

/// A leaf has depth 1.
std::size_t depth(ExpressionView nodes);
std::size_t count_free_constants(ExpressionView nodes);
std::uint64_t hash(ExpressionView nodes);
/// Like `hash`, but blind to the values of free constants.
std::uint64_t hash_shape(ExpressionView nodes);

}  // namespace lawsmith
