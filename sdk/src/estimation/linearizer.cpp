#include "estimation/linearizer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/dense.hpp"
#include "lawsmith/sampling.hpp"
#include "regression/noise_model.hpp"

namespace lawsmith {
namespace {

/// Few enough for the columns of a dozen constants to stay in the L1 cache.
constexpr std::size_t rows_at_once = 256;

std::vector<std::size_t> ties_or_none(ExpressionView shape, std::span<const std::size_t> ties) {
  if (!ties.empty()) return {ties.begin(), ties.end()};
  std::vector<std::size_t> own(count_free_constants(shape));
  std::iota(own.begin(), own.end(), 0);
  return own;
}

}  // namespace

Linearizer::Linearizer(ExpressionView shape, std::span<const std::size_t> ties,
                       const Regression& regression, const Sampling& sampling, Meter& meter)
    : regression_(regression),
      ties_(ties_or_none(shape, ties)),
      constants_(ties_.empty() ? 0 : std::ranges::max(ties_) + 1),
      cost_(regression, sampling, meter),
      builder_(constants_ + 1, std::min(padded(sample().rows), rows_at_once)) {
  // Among many rows one always lies at a kink of the loss, and its weight would hold every step
  // back.
  constexpr std::size_t many_rows = 4096;
  if (sample().rows > many_rows) cost_.set_smoothing(1e-2);
}

void Linearizer::weigh_rows(const double* prediction, Weighting weighting, Block block) {
  factors_.assign(padded(block.count), 0);
  std::copy_n(sample().weights + block.first, block.count, factors_.begin());
  if (weighting == Weighting::curvature) {
    const auto step = [&](std::size_t i) {
      return 1e-5 * (prediction[i] == 0 ? 1 : std::abs(prediction[i]));
    };
    const auto slopes = [&](double side) {
      std::vector<double> moved(block.count);
      std::vector<double> result(block.count);
      for (std::size_t i = 0; i < block.count; ++i) moved[i] = prediction[i] + side * step(i);
      regression_.loss().slopes(loss_rows(sample(), block, moved.data()), result);
      return result;
    };
    const std::vector<double> above = slopes(1);
    const std::vector<double> below = slopes(-1);
    for (std::size_t i = 0; i < block.count; ++i)
      factors_[i] *= std::max((above[i] - below[i]) / (4 * step(i)), 0.0);
  }
  for (double& factor : factors_) factor = std::sqrt(factor);
}

double Linearizer::add_block(ExpressionView formula, Noise noise, Weighting weighting,
                             Block block) {
  const std::size_t rows = padded(block.count);
  const double cost = cost_.record(formula, noise, block);
  if (!std::isfinite(cost)) return invalid_loss;
  builder_.next_rows(rows);
  std::copy_n(cost_.residuals(), rows, builder_.column(constants_));
  if (constants_ == 0) return cost;

  std::span<const double* const> slopes;
  if (weighting == Weighting::descent) {
    slopes = cost_.derivatives(By::free_constants);
  } else {
    Evaluator<double>& evaluator = cost_.evaluator();
    weigh_rows(evaluator.record(formula, sample().inputs, block), weighting, block);
    slopes = evaluator.derivatives(By::free_constants, factors_.data());
  }
  for (std::size_t j = 0; j < constants_; ++j) std::fill_n(builder_.column(j), rows, 0);
  constexpr double one = 1;
  for (std::size_t leaf = 0; leaf < ties_.size(); ++leaf)
    dense::add_combination(slopes.subspan(leaf, 1), &one, builder_.column(ties_[leaf]), rows);
  return cost;
}

Tangent Linearizer::tangent(ExpressionView formula, Noise noise, Weighting weighting,
                            std::size_t most_rows) {
  const std::size_t rows = sample().rows;
  Tangent result{.cost = 0};
  const auto add = [&](std::size_t first, std::size_t most) {
    const Block block{first, std::min(most, rows - first)};
    result.cost += add_block(formula, noise, weighting, block);
    result.rows += block.count;
  };
  if (rows / 2 <= most_rows) {
    for (std::size_t first = 0; first < rows && std::isfinite(result.cost); first += rows_at_once)
      add(first, rows_at_once);
  } else {
    // Runs of rows need no copy of the table.
    const std::size_t runs = padded(rows) / row_multiple;
    const std::size_t wanted = padded(most_rows) / row_multiple;
    for (const std::size_t run : stratified_sample(runs, wanted, Random{0}))
      add(row_multiple * run, row_multiple);
  }
  result.triangle = builder_.finish();
  if (!result.triangle.is_finite()) result.cost = invalid_loss;
  return result;
}

}  // namespace lawsmith
