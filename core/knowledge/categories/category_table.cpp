#include "knowledge/categories/category_table.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/sampling.hpp"

namespace lawsmith::core {

CategoryTable::CategoryTable(std::shared_ptr<const Regression> rows,
                             std::vector<std::uint32_t> of_each_row, std::size_t count)
    : regression(std::move(rows)), categories(std::move(of_each_row)), members(count) {
  for (std::size_t row = 0; row < categories.size(); ++row) members[categories[row]].push_back(row);
}

Measurements CategoryTable::measurements(std::span<const std::size_t> picked) const {
  const Sample<double> all = regression->sample<double>(regression->rows());
  const auto gather = [&](const double* from) {
    Column<double> column(padded(picked.size()));
    for (std::size_t i = 0; i < column.size(); ++i)
      column[i] = from[picked[std::min(i, picked.size() - 1)]];
    return column;
  };
  Measurements result{
      .rows = picked.size(), .target = gather(all.target), .weights = gather(all.weights)};
  for (std::size_t i = 0; i < all.inputs.size(); ++i)
    result.inputs.emplace_back(gather(all.input(i)));
  for (const double* column : all.loss_columns) result.loss_columns.emplace_back(gather(column));
  if (all.sigma == nullptr) return result;
  result.sigma = gather(all.sigma);
  // The weights have sigma in them already, and the next Regression will put it in again.
  for (std::size_t i = 0; !regression->loss().traits().uses_sigma && i < result.sigma.size(); ++i)
    result.weights[i] *= std::pow(result.sigma[i] / result.sigma[0], 2);
  return result;
}

std::vector<std::size_t> spread_rows(std::span<const std::size_t> rows, std::size_t most) {
  auto picked = stratified_sample(rows.size(), most, Random{rows.front()});
  for (std::size_t& place : picked) place = rows[place];
  return picked;
}

CategoryTable thinned(const CategoryTable& table, const std::shared_ptr<const Loss>& loss) {
  constexpr std::size_t rows_in_all = 2048;
  constexpr std::size_t fewest_each = 8;
  if (table.categories.size() <= 2 * std::max(rows_in_all, fewest_each * table.count()))
    return table;
  std::vector<std::size_t> picked;
  std::vector<std::uint32_t> categories;
  for (const std::vector<std::size_t>& rows : table.members) {
    const std::size_t in_proportion = rows.size() * rows_in_all / table.categories.size();
    for (const std::size_t row : spread_rows(rows, std::max(fewest_each, in_proportion))) {
      picked.push_back(row);
      categories.push_back(table.categories[row]);
    }
  }
  return {
      std::make_shared<Regression>(table.regression->language(), table.measurements(picked), loss),
      std::move(categories), table.count()};
}

Expression unmarked(ExpressionView formula) {
  Expression result(formula.begin(), formula.end());
  for (Node& node : result) {
    if (is_separate(node)) node = free_number(node.number());
  }
  return result;
}

Expression for_category(const CategoryFit& fit, std::size_t category) {
  Expression result = fit.formula;
  std::size_t next = 0;
  for (Node& node : result) {
    if (is_separate(node)) node = free_number(fit.values[next++][category]);
  }
  return result;
}

}  // namespace lawsmith::core
