#include "rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/median.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/sampling.hpp"

namespace lawsmith::preprocessing {

Indices spread_rows(std::size_t count, std::size_t most, std::uint64_t seed) {
  return stratified_sample(count, most, Random{seed, count});
}

Indices judging_rows(const TrainingData& data) {
  constexpr std::size_t cells = 2'000'000;
  const std::size_t most = std::clamp<std::size_t>(cells / data.inputs.size(), 1024, 8192);
  return spread_rows(data.columns.rows, most, data.seed);
}

Values gather(const Column<double>& column, std::span<const std::size_t> rows) {
  Values values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](std::size_t row) { return column[row]; });
  return values;
}

Values weights_of(const Measurements& columns, std::span<const std::size_t> rows) {
  Values weights(rows.size());  // Logarithms at first, since 1/sigma^2 may overflow.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!columns.weights.empty()) weights[i] += std::log(columns.weights[rows[i]]);
    if (!columns.sigma.empty()) weights[i] -= 2 * std::log(columns.sigma[rows[i]]);
  }
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(std::max(weight - largest, -60.0));
  const double mean =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(rows.size());
  for (double& weight : weights) weight /= mean;
  return weights;
}

Standardised::Standardised(Values raw) : values(std::move(raw)) {
  const auto [lowest, highest] = std::ranges::minmax(values);
  mean = lowest;
  if (lowest == highest) {
    std::ranges::fill(values, 0);
    return;
  }
  const double unit = std::max(-lowest, highest);  // So that no square overflows.
  const auto count = static_cast<double>(values.size());
  for (double& value : values) value /= unit;
  const double centre = std::accumulate(values.begin(), values.end(), 0.0) / count;
  for (double& value : values) value -= centre;
  const double spread =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count);
  for (double& value : values) value /= spread;
  mean = centre * unit;
  deviation = spread * unit;
}

Indices descending(std::span<const double> values) {
  Indices order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return values[i]; });
  return order;
}

Values ranks_of(std::span<const double> values) {
  const Indices order = descending(values);
  Values ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    for (++end; end < order.size() && values[order[end]] == values[order[first]];) ++end;
    const double rank =
        1 - static_cast<double>(first + end) / static_cast<double>(2 * order.size());
    for (std::size_t i = first; i < end; ++i) ranks[order[i]] = rank;
  }
  return ranks;
}

Values rank_scores(std::span<const double> values) { return Standardised(ranks_of(values)).values; }

Values size_scores(std::span<const double> values) {
  Values sizes(values.begin(), values.end());
  const double middle = median_in_place(sizes);
  std::ranges::transform(values, sizes.begin(),
                         [&](double value) { return std::abs(value - middle); });
  return rank_scores(sizes);
}

}  // namespace lawsmith::preprocessing
