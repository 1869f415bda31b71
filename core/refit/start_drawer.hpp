#pragma once

#include <optional>
#include <vector>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/tied_fitter.hpp"

namespace lawsmith::core {

/// For each constant, its value if it has one yet.
using PartialValues = std::vector<std::optional<double>>;

/// Draws starting values of sizes at which they matter on the data: the terms of a sum are alike,
/// and the argument of a function is of order 1. It walks down the formula with the size that
/// each part should have, as one would with units.
class StartDrawer {
 public:
  /// The regression and the sample must outlive it.
  StartDrawer(TiedFormula formula, const Regression& regression, const Sample<double>& sample);

  std::vector<double> complete(PartialValues values, Random& random);
  /// Whether a constant may set a frequency, which gives the loss many narrow minima.
  [[nodiscard]] bool has_waves() const;

 private:
  void draw(std::size_t root, double size);
  void draw_leaf(std::size_t constant, double value);
  void draw_pair(std::size_t root, double size);
  void draw_power(std::size_t root, double size);
  [[nodiscard]] bool is_drawn(std::size_t root) const;
  [[nodiscard]] bool has_input(std::size_t root) const;
  /// The size of a subtree on a random row.
  double size_of(std::size_t root);
  double log_uniform(double low, double high);

  TiedFormula formula_;
  const Regression& regression_;
  const Sample<double>& sample_;
  Evaluator<double> evaluator_;
  std::vector<std::size_t> constant_at_;  // By node.

  PartialValues values_;
  Random* random_ = nullptr;
  double spread_ = 0;  // Of the logarithm of a constant, about the size that it should have.
};

}  // namespace lawsmith::core
