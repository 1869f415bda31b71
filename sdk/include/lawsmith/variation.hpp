#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "lawsmith/language.hpp"
#include "lawsmith/random.hpp"

namespace lawsmith {

/// Random edits of formulas, with the allowed operators of any arity and any value type. Leaves
/// are copied whole, so a fitter may give them a meaning of its own. An edit that does not apply
/// returns false and leaves the formula alone; one that does may break a constraint.
/// One thread's workspace, which stops allocating once it has grown.
class Variation {
 public:
  /// The language must outlive it.
  Variation(const Language& language, std::function<Node(Random&)> make_leaf);

  /// Appends a random tree with so many operations, or a leaf if no operator is allowed.
  void grow(Expression& out, std::size_t operations, Random& random);

  /// Moves one free constant, as ValueType::mutate does.
  bool perturb_constant(Expression& formula, double temperature, Random& random);
  /// Puts another operator of the same arity in the place of one.
  bool change_operator(Expression& formula, Random& random);
  bool change_leaf(Expression& formula, Random& random);
  /// Makes the root or a leaf an argument of a new operation, whose other arguments are new.
  bool add_node(Expression& formula, Random& random);
  /// Does the same to any node.
  bool insert_node(Expression& formula, Random& random);
  /// Replaces an operation by one of its arguments.
  bool delete_node(Expression& formula, Random& random);
  /// Replaces an operation, with all below it, by a new leaf.
  bool replace_by_leaf(Expression& formula, Random& random);
  /// Lifts an operation above its parent: (a + b)*c may become a + b*c.
  bool rotate(Expression& formula, Random& random);
  /// Exchanges two arguments of an operation that is not commutative.
  bool swap_arguments(Expression& formula, Random& random);
  /// A random subtree of `donor`, which may be `into` itself, replaces a random subtree of `into`.
  bool graft(Expression& into, ExpressionView donor, Random& random);
  /// Like `insert_node`, but `branch` is another argument of the new operation.
  bool attach(Expression& into, ExpressionView branch, Random& random);
  /// Attaches a random subtree of `donor`.
  bool join(Expression& into, ExpressionView donor, Random& random);

 private:
  /// Operators, each as many times as it is likely.
  using Urn = std::vector<OperatorId>;

  template <class Predicate>
  std::optional<std::size_t> pick_node(ExpressionView formula, Random& random, Predicate wanted);
  bool wrap(Expression& formula, std::size_t root, const Urn& urn, ExpressionView sibling,
            Random& random);
  void replace(Expression& formula, std::size_t root, ExpressionView replacement);

  const Language& language_;
  std::function<Node(Random&)> make_leaf_;
  Urn operators_;
  Urn joining_;  // Those with several arguments.
  std::array<Urn, max_arity + 1> by_arity_;
  std::vector<std::uint32_t> positions_;
  Expression piece_;
  Expression inner_;
  Expression result_;
};

}  // namespace lawsmith
