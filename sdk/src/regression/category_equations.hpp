#pragma once

#include "regression/category_cost.hpp"

namespace lawsmith {

/// Solves a CategoryExpansion by eliminating each category's own constants in turn.
class CategoryEquations {
 public:
  /// Each diagonal entry is raised by the share `damping`.
  CategoryEquations(const CategoryExpansion& expansion, std::size_t categories, double damping);

  /// Steps to subtract from the constants, in their own units.
  [[nodiscard]] double shared_step(std::size_t constant) const;
  [[nodiscard]] double separate_step(std::size_t category, std::size_t constant) const;
  /// What the steps should take off the sum of costs.
  [[nodiscard]] double gain() const { return gain_; }

  /// Roots of the diagonal of the inverse curvature; NaN for a constant that is redundant.
  [[nodiscard]] double shared_spread(std::size_t constant) const;
  [[nodiscard]] double separate_spread(std::size_t category, std::size_t constant) const;

 private:
  /// A row of the inverse of the category's own curvature, then that times the rest of its rows.
  [[nodiscard]] const double* solved(std::size_t category, std::size_t constant) const {
    return &solved_[(category * at_.separate + constant) * at_.width()];
  }
  void eliminate(std::size_t category, double damping, Expansion& rest);

  const CategoryExpansion& at_;
  std::vector<double> solved_;
  std::vector<double> shared_inverse_;
  std::vector<double> shared_step_;
  double gain_ = 0;
};

}  // namespace lawsmith
