#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lawsmith/category_fitter.hpp"

namespace lawsmith::core {

/// Rows with their categories, none of which lacks a row.
struct CategoryTable {
  CategoryTable(std::shared_ptr<const Regression> rows, std::vector<std::uint32_t> of_each_row,
                std::size_t count);

  [[nodiscard]] std::size_t count() const { return members.size(); }
  [[nodiscard]] CategoryFitter fitter(Meter& meter) const {
    return {*regression, categories, count(), meter};
  }
  /// These rows, as they were given to the Regression but for the scale of the weights.
  [[nodiscard]] Measurements measurements(std::span<const std::size_t> picked) const;

  std::shared_ptr<const Regression> regression;
  std::vector<std::uint32_t> categories;
  std::vector<std::vector<std::size_t>> members;  ///< Each category's rows.
};

/// At most so many of the rows, evenly spread.
std::vector<std::size_t> spread_rows(std::span<const std::size_t> rows, std::size_t most);
/// Every category, with a few thousand rows in all if that leaves each enough.
CategoryTable thinned(const CategoryTable& table, const std::shared_ptr<const Loss>& loss);

/// The formula with its separate constants as ordinary ones, at their typical values.
Expression unmarked(ExpressionView formula);
/// The ordinary formula that holds for one category.
Expression for_category(const CategoryFit& fit, std::size_t category);

}  // namespace lawsmith::core
