#include "piece.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/soundness.hpp"

namespace lawsmith::projection {
namespace {

bool is_one(const Node& node) { return node.is_exact() && node.number() == 1; }

/// The monomial that an operation on the leaves just before `end` comes to, if it is one.
std::optional<Monomial> merged(const Operator& record, const Node* end) {
  if (record.arity > 2) return std::nullopt;
  const Node& last = end[-1];
  if (record.role == Role::fixed_power && last.is_variable()) {
    Monomial result = Monomial::of(last);
    return result.raise(record.facts.exponent) ? std::optional(result) : std::nullopt;
  }
  if (record.arity != 2 || last.is_operation() || end[-2].is_operation()) return std::nullopt;
  const Node& first = end[-2];
  const auto as_monomial = [](const Node& leaf) {
    return leaf.is_variable() ? Monomial::of(leaf) : Monomial{};
  };
  if (record.role == Role::power && first.is_variable() && last.is_exact()) {
    Monomial result = Monomial::of(first);
    return result.raise(last.number()) ? std::optional(result) : std::nullopt;
  }
  const bool multiplies = record.role == Role::product || record.role == Role::quotient;
  const bool mergeable =
      (first.is_variable() || is_one(first)) && (last.is_variable() || is_one(last));
  if (!multiplies || !mergeable) return std::nullopt;
  Monomial result = as_monomial(first);
  const int sign = record.role == Role::product ? 1 : -1;
  return result.multiply(as_monomial(last), sign) ? std::optional(result) : std::nullopt;
}

/// The argument of the root that is left when a constant factor, addend or sign is taken off.
std::optional<std::size_t> essential_argument(ExpressionView nodes, const Language& language) {
  const std::size_t root = nodes.size() - 1;
  const Role role = language.role(nodes[root]);
  if (role == Role::negation) return root - 1;
  const bool scales = role == Role::product || role == Role::quotient;
  if (scales && nodes[root - 1].is_constant()) return root - 2;
  if (role == Role::product && nodes[argument(nodes, root, 0)].is_constant()) return root - 1;
  return std::nullopt;
}

}  // namespace

Arithmetic::Arithmetic(const Language& language)
    : sum(language.find(Role::sum).value()),
      difference(language.find(Role::difference).value()),
      product(language.find(Role::product).value()),
      quotient(language.find(Role::quotient).value()),
      power(language.find(Role::power).value()),
      exponential(language.find(Role::exponential).value()),
      logarithm(language.find(Role::logarithm).value()) {}

bool Arithmetic::is_known_to(const Language& language) {
  return std::ranges::all_of(std::array{Role::sum, Role::difference, Role::product, Role::quotient,
                                        Role::power, Role::exponential, Role::logarithm},
                             [&](Role role) { return language.find(role).has_value(); });
}

int piece_size(ExpressionView nodes, const Language& language) {
  int size = 0;
  for (const Node& node : nodes) {
    if (node.is_variable()) {
      const Monomial monomial = Monomial::of(node);
      for (std::size_t i = 0; i < monomial.count; ++i) size += monomial.halves[i] % 2 == 0 ? 1 : 2;
    } else if (node.is_operation()) {
      const Role role = language.role(node);
      size += role == Role::product || role == Role::negation ? 0 : role == Role::none ? 2 : 1;
    } else {
      size += node.is_free() ? 2 : is_one(node) ? 0 : 1;
    }
  }
  return size;
}

bool normalise(Expression& nodes, const Language& language) {
  std::size_t end = 0;
  for (const Node& node : nodes) {
    std::size_t size = 0;
    if (node.is_operation()) {
      if (const auto monomial = merged(language[node.index], nodes.data() + end)) {
        end -= node.arity;
        nodes[end++] = monomial->leaf();
        continue;
      }
      for (std::size_t i = 0; i < node.arity; ++i) size += nodes[end - 1 - size].size;
    }
    // Until something is merged, every node is right where it is.
    if (&node != &nodes[end]) nodes[end] = node;
    nodes[end++].size = static_cast<std::uint16_t>(size + 1);
  }
  nodes.resize(end);
  while (const auto kept = essential_argument(nodes, language)) {
    nodes.resize(*kept + 1);
    nodes.erase(nodes.begin(), nodes.end() - nodes.back().size);
  }
  return std::ranges::any_of(nodes, &Node::is_variable);
}

Expression to_piece(ExpressionView formula, const Language& language) {
  Expression nodes(formula.begin(), formula.end());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    if (node.is_variable()) node = Monomial::power(node.index, 2).leaf();
    if (language.role(node) != Role::power || !nodes[i - 1].is_constant()) continue;
    const double whole = std::round(nodes[i - 1].number());
    if (whole != 0 && std::abs(whole) <= 4 && std::abs(nodes[i - 1].number() - whole) < 0.3) {
      nodes[i - 1] = exact_number(static_cast<int>(whole));
    }
  }
  normalise(nodes, language);
  return nodes;
}

Expression to_formula(ExpressionView nodes, const Arithmetic& arithmetic) {
  Expression formula;
  for (const Node& node : nodes) {
    if (node.is_operation()) {
      push_operation(formula, node.index, node.arity);
    } else if (node.is_constant()) {
      formula.push_back(node);
    }
    const Monomial monomial = node.is_variable() ? Monomial::of(node) : Monomial{};
    for (std::size_t i = 0; i < monomial.count; ++i) {
      formula.push_back(variable(monomial.columns[i]));
      if (monomial.halves[i] != 2) {
        formula.push_back(exact_number(monomial.halves[i], 2));
        push_operation(formula, arithmetic.power, 2);
      }
      if (i > 0) push_operation(formula, arithmetic.product, 2);
    }
  }
  return formula;
}

bool is_sound_piece(ExpressionView nodes, const Language& language) {
  return is_well_formed(nodes, language) && std::ranges::all_of(nodes, [&](const Node& node) {
           return !node.is_variable() || Monomial::of(node).is_sound(language.variables().size());
         });
}

}  // namespace lawsmith::projection
