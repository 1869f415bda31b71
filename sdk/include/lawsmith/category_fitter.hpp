// Formulas in which some constants have a value for each category of rows.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lawsmith/regression.hpp"

namespace lawsmith {

/// The most constants of one formula that can be separate.
inline constexpr std::size_t most_separate_constants = 4;

/// A free constant that has a value for each category. The node holds a typical one, from which
/// fitting finds the others. The mark is saved with the node, but is not part of a formula's text.
inline Node separate_constant(double typical) {
  Node node = free_number(typical);
  node.index = 1;
  return node;
}
inline bool is_separate(const Node& node) { return node.is_free() && node.index == 1; }

/// The formula with its separate constants, from left to right, as the variables from `first` on.
Expression with_separate_as_variables(ExpressionView formula, std::size_t first);

struct CategoryFit {
  Expression formula;
  std::vector<std::vector<double>> values;  ///< For each separate constant, for each category.
  Noise noise = Noise::additive;
  double data_length = invalid_loss;  ///< In nats, as in Fit.
  double values_length = 0;           ///< What it costs to write `values` down.
};

/// Fits such formulas to all rows of a table, under its loss. Time and memory grow in step with
/// the rows and the categories. One thread's workspace.
class CategoryFitter {
 public:
  /// `categories` has one below `count` for each row, and must outlive the fitter.
  CategoryFitter(const Regression& table, std::span<const std::uint32_t> categories,
                 std::size_t count, Meter& meter);
  ~CategoryFitter();

  /// Each improves the fit and sets its noise and lengths, or returns false if it is undefined on
  /// some row. The first leaves the shared constants as they are.
  bool fit_separate(CategoryFit& fit);
  bool fit_all(CategoryFit& fit);

  /// Tries far-off values of one separate constant, as a frequency needs.
  void scan(CategoryFit& fit, std::size_t which);
  /// Rounds the separate values to the digits that the fit needs.
  void round(CategoryFit& fit);

  /// The ranking loss.
  double loss(const CategoryFit& fit);
  /// The nats that one step of `fit_all` should gain, to first order.
  double promise(const CategoryFit& fit);
  /// For each free constant from left to right, its standard error, or one for each category.
  /// NaN where the data do not determine it.
  std::vector<std::vector<double>> standard_errors(const CategoryFit& fit);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace lawsmith
