#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/regression.hpp"
#include "regression/formula_cost.hpp"

namespace lawsmith {
namespace {

/// Each value's place in the order, from -1 to 1. Ranks make outliers and skewed inputs harmless.
std::vector<float> ranks(const double* values, std::size_t rows) {
  std::vector<double> sorted(values, values + rows);
  std::ranges::sort(sorted);
  std::vector<float> result(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), values[row]);
    const auto twice_the_middle = (first - sorted.begin()) + (last - sorted.begin());
    result[row] = static_cast<float>(twice_the_middle) / static_cast<float>(rows) - 1;
  }
  return result;
}

/// In standard deviations: how much more alike the residuals of nearest neighbours are than chance.
double likeness_of_neighbours(std::span<const float> residuals,
                              std::span<const std::vector<float>> axes) {
  const std::size_t rows = residuals.size();
  std::vector<float> distances(rows);
  double sum = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    std::ranges::fill(distances, 0.0F);
    for (const auto& axis : axes) {
      for (std::size_t other = 0; other < rows; ++other)
        distances[other] += (axis[other] - axis[row]) * (axis[other] - axis[row]);
    }
    distances[row] = std::numeric_limits<float>::infinity();
    // Ties go to the next row, so that not all rows of a group pick the same neighbour.
    std::rotate(distances.begin(), distances.begin() + static_cast<std::ptrdiff_t>(row),
                distances.end());
    const auto ahead =
        static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    sum += residuals[row] * residuals[(row + ahead) % rows];
  }
  // Ranks have the variance 1/3, and most pairs are counted from both ends.
  return 3 * sum / std::sqrt(1.7 * static_cast<double>(rows));
}

}  // namespace

bool Regression::leaves_only_noise(ExpressionView formula, Noise noise) const {
  Meter uncounted;
  FormulaCost<double> cost(*this, {.rows = block_rows}, uncounted);
  const Sample<double>& rows = cost.sample();
  if (!std::isfinite(cost.record(formula, noise, {0, rows.rows}))) return false;
  const std::vector<float> residuals = ranks(cost.residuals(), rows.rows);

  std::vector<std::vector<float>> all;
  std::vector<std::vector<float>> used;
  // Each axis takes a pass over all pairs of rows, and more of them would find no nearer
  // neighbours.
  constexpr std::size_t most_axes = 256;
  const std::size_t stride = (rows.inputs.size() + most_axes - 1) / most_axes;
  for (std::size_t column = 0; column < rows.inputs.size(); ++column) {
    if (column % stride == 0) all.push_back(ranks(rows.input(column), rows.rows));
    if (std::ranges::find(formula, variable(column)) != formula.end())
      used.push_back(ranks(rows.input(column), rows.rows));
  }
  const std::vector<std::vector<float>> predicted = {
      ranks(cost.evaluator().values(formula, rows.inputs, {0, rows.rows}), rows.rows)};
  constexpr double significant = 2.5;
  return likeness_of_neighbours(residuals, all) < significant &&
         (used.empty() || (likeness_of_neighbours(residuals, used) < significant &&
                           likeness_of_neighbours(residuals, predicted) < significant));
}

}  // namespace lawsmith
