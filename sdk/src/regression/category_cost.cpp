#include "regression/category_cost.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/dense.hpp"
#include "lawsmith/work.hpp"
#include "numeric/long_pass.hpp"
#include "regression/noise_model.hpp"

namespace lawsmith {

Expression with_separate_as_variables(ExpressionView formula, std::size_t first) {
  Expression result(formula.begin(), formula.end());
  for (Node& node : result) {
    if (is_separate(node)) node = variable(first++);
  }
  return result;
}

CategoryCost::CategoryCost(const Regression& table, std::span<const std::uint32_t> categories,
                           std::size_t count, Meter& meter)
    : table_(table),
      categories_(categories),
      count_(count),
      meter_(meter),
      cost_(table, {}, meter) {}

Expression CategoryCost::load(const CategoryFit& fit) {
  const std::size_t rows = categories_.size();
  for (std::size_t i = 0; i < fit.values.size(); ++i) {
    if (i == value_columns_.size())
      cost_.add_input(value_columns_.emplace_back(padded(rows)).data());
    Column<double>& column = value_columns_[i];
    for (std::size_t row = 0; row < column.size(); ++row)
      column[row] = fit.values[i][categories_[std::min(row, rows - 1)]];
  }
  Expression formula =
      with_separate_as_variables(fit.formula, table_.language().variables().size());
  meter_.count(0, 200 + evaluation_work<double>(formula, table_.language(), rows) +
                      static_cast<double>(rows * (3 + fit.values.size())));
  return formula;
}

void CategoryCost::row_costs(const double* prediction, Noise noise, Block block) {
  const std::size_t rows = padded(block.count);
  const double* target = sample().target + block.first;
  const double* scale = sample().residual_scale + block.first;
  double* result = row_costs_.data();
  if (!table_.loss().traits().quadratic) {
    table_.loss().values(loss_rows(sample(), block, prediction), {result, block.count});
    return dense::multiply(result, sample().weights + block.first, result, rows);
  }
  if (noise == Noise::relative) {
    scratch_.resize(std::max(scratch_.size(), rows));
    table_.noise_model().relative_residuals(prediction, target, scale, rows, result,
                                            scratch_.data());
  } else {
    dense::residuals(prediction, target, scale, result, rows);
  }
  dense::multiply(result, result, result, rows);
}

std::vector<double> CategoryCost::costs(const CategoryFit& fit, Noise noise) {
  const Expression formula = load(fit);
  std::vector<double> sums(count_);
  const bool is_finished = for_each_block(categories_.size(), [&](Block block) {
    const double* prediction = cost_.evaluator().values(formula, sample().inputs, block);
    row_costs(prediction, noise, block);
    // A loss may hide an undefined prediction, which times zero is NaN.
    for (std::size_t i = 0; i < block.count; ++i)
      sums[categories_[block.first + i]] += row_costs_[i] + 0 * prediction[i];
    return !must_abandon(block, meter_);
  });
  for (double& sum : sums) {
    if (!is_finished || !std::isfinite(sum)) sum = invalid_loss;
  }
  return sums;
}

void CategoryCost::add_block(std::span<const std::size_t> nodes, Block block,
                             CategoryExpansion& result) {
  const std::size_t rows = padded(block.count);
  const auto derivatives = cost_.derivatives(By::all_nodes);
  scratch_.resize(std::max(scratch_.size(), nodes.size() * rows));
  std::vector<const double*> columns;
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    double* column = &scratch_[j * rows];
    std::transform(derivatives[nodes[j]], derivatives[nodes[j]] + rows, column,
                   [](double slope) { return std::isfinite(slope) ? slope : 0; });
    if (block.first == 0) {
      // On extreme data the squares of derivatives would overflow or vanish.
      const auto [lowest, highest] = std::minmax_element(column, column + rows);
      const double largest = std::max(-*lowest, *highest);
      result.units.push_back(std::isnormal(largest) ? std::ldexp(1.0, -std::ilogb(largest)) : 1);
    }
    dense::scale(column, result.units[j], column, rows);
    columns.push_back(column);
  }
  const auto shared = std::span(columns).subspan(result.separate);
  if (!shared.empty()) dense::add_gram<double>(shared, rows, result.common.curvature.data());
  for (std::size_t j = 0; j < shared.size(); ++j)
    result.common.gradient[j] += dense::dot(shared[j], cost_.residuals(), rows);

  columns.push_back(cost_.residuals());
  const std::size_t stride = result.separate * result.width();
  for (std::size_t i = 0; i < result.separate; ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      double* sums = &result.own[i * result.width() + j];
      for (std::size_t row = 0; row < block.count; ++row)
        sums[categories_[block.first + row] * stride] += columns[i][row] * columns[j][row];
    }
  }
  meter_.count(0, static_cast<double>(rows * (stride + 2 * nodes.size())));
}

void CategoryCost::expand(const CategoryFit& fit, bool with_shared, CategoryExpansion& result) {
  const Expression formula = load(fit);
  std::vector<std::size_t> nodes;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    if (is_separate(fit.formula[i])) nodes.push_back(i);
  }
  for (std::size_t i = 0; with_shared && i < formula.size(); ++i) {
    if (formula[i].is_free()) nodes.push_back(i);
  }
  result.separate = fit.values.size();
  result.shared = nodes.size() - result.separate;
  result.units.clear();
  result.common.reset(result.shared);
  result.own.assign(count_ * result.separate * result.width(), 0);
  meter_.count(0, 2 * evaluation_work<double>(formula, table_.language(), categories_.size()));
  const bool is_defined = for_each_block(categories_.size(), [&](Block block) {
    result.common.cost += cost_.record(formula, fit.noise, block);
    if (!std::isfinite(result.common.cost) || must_abandon(block, meter_)) return false;
    if (!nodes.empty()) add_block(nodes, block, result);
    return true;
  });
  if (!is_defined) result.common.cost = invalid_loss;
}

}  // namespace lawsmith
