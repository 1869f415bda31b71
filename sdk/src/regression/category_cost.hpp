#pragma once

#include <array>

#include "lawsmith/category_fitter.hpp"
#include "regression/formula_cost.hpp"

namespace lawsmith {

/// Normal equations in which each category's own constants meet only the shared ones. They are
/// sums over rows, and each constant is in its entry of `units`.
struct CategoryExpansion {
  std::size_t separate = 0;
  std::size_t shared = 0;
  std::vector<double> units;  ///< The separate constants come first.
  Expansion common;           ///< Of the shared constants.
  /// For each category and separate constant: its curvature with every constant, then its gradient.
  std::vector<double> own;

  [[nodiscard]] std::size_t width() const { return separate + shared + 1; }
  [[nodiscard]] const double* row(std::size_t category, std::size_t constant) const {
    return &own[(category * separate + constant) * width()];
  }
};

/// The passes over the rows that a CategoryFitter needs.
class CategoryCost {
 public:
  CategoryCost(const Regression& table, std::span<const std::uint32_t> categories,
               std::size_t count, Meter& meter);

  /// Each category's sum of costs; infinite where the formula is undefined.
  std::vector<double> costs(const CategoryFit& fit, Noise noise);
  /// Sets `common.cost` to the sum of all costs. Unless that is finite, the rest is not set.
  void expand(const CategoryFit& fit, bool with_shared, CategoryExpansion& result);

  [[nodiscard]] const Sample<double>& sample() const { return cost_.sample(); }
  void set_smoothing(double share) { cost_.set_smoothing(share); }

 private:
  /// Returns the formula to evaluate.
  Expression load(const CategoryFit& fit);
  void row_costs(const double* prediction, Noise noise, Block block);
  void add_block(std::span<const std::size_t> nodes, Block block, CategoryExpansion& result);

  const Regression& table_;
  std::span<const std::uint32_t> categories_;
  std::size_t count_;
  Meter& meter_;
  FormulaCost<double> cost_;
  std::vector<Column<double>> value_columns_;
  Column<double> row_costs_ = Column<double>(block_rows);
  Column<double> scratch_;
};

}  // namespace lawsmith
