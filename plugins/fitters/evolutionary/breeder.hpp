#pragma once

#include <vector>

#include "grader.hpp"
#include "lawsmith/variation.hpp"

namespace lawsmith::evolutionary {

/// What became of a formula that was to be varied.
enum class Change : std::uint8_t { none, made, needs_fit };

/// Makes new formulas from old ones. Under a template it varies one part at a time.
class Breeder {
 public:
  Breeder(const Options& options, const Problem& problem, Grader& grader);
  Breeder(const Breeder&) = delete;
  Breeder& operator=(const Breeder&) = delete;

  void new_tree(Expression& formula, Random& random);
  Mutation draw_mutation(Random& random) const;
  Change mutate(Expression& formula, Mutation mutation, double temperature, Random& random);
  /// Each takes a subtree from the other.
  void cross(Expression& one, Expression& other, Random& random);
  /// Brings a guess within the allowed operators and the template: exactly if it can, and else
  /// with random operators in the place of the others.
  void naturalise(Expression& guess, Random& random);

 private:
  void grow_tree(Expression& tree, Random& random);
  Change mutate_tree(Expression& formula, Mutation mutation, double temperature, Random& random);
  void cross_trees(Expression& one, Expression& other, Random& random);

  // For templates, in parts.cpp.
  std::size_t choose_part(Random& random);
  void add_coefficient(Expression& body, Random& random) const;
  void new_parts(Expression& formula, Random& random);
  Change mutate_part(Expression& formula, Mutation mutation, double temperature, Random& random);
  void cross_parts(Expression& one, Expression& other, Random& random);

  Node new_leaf(Random& random) const;
  ExpressionView new_branch(std::size_t fewest_operations, Random& random);
  bool insert_term(Expression& formula, Random& random);

  const Options& options_;
  const Language& language_;
  Grader& grader_;
  Variation variation_;
  const Template* template_ = nullptr;
  std::size_t variables_;                            // That the tree in hand may use.
  std::array<double, mutation_count> thresholds_{};  // The running sum of the weights.
  std::vector<double> data_scales_;
  Node one_ = exact_number(1);
  Expression branch_;
  Expression spare_;
};

}  // namespace lawsmith::evolutionary
