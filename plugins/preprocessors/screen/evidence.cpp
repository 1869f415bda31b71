#include "evidence.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lawsmith/dense.hpp"

namespace lawsmith::preprocessing {
namespace {

constexpr std::size_t most_bins = 32;
constexpr std::size_t most_partners = 8;

/// Padded with zeros.
Column<float> in_single_precision(const Values& values) {
  Column<float> column(padded(values.size()));
  std::ranges::transform(values, column.begin(), [](double x) { return static_cast<float>(x); });
  return column;
}

}  // namespace

Examiner::Examiner(const Measurements& columns, const Indices& rows)
    : rows_(rows.size()),
      bin_count_(std::clamp<std::size_t>(rows_ / 10, 2, most_bins)),
      likeness_(columns.inputs.size()) {
  for (const SharedColumn& input : columns.inputs) {
    Values ranks = ranks_of(gather(*input, rows));
    std::ranges::transform(ranks, bins_.emplace_back(rows_).begin(), [&](double rank) {
      return static_cast<std::uint8_t>(rank * static_cast<double>(bin_count_));
    });
    const Standardised trend(ranks);
    is_constant_.push_back(trend.deviation == 0);
    trends_.push_back(in_single_precision(trend.values));
    for (double& rank : ranks) rank = std::abs(rank - 0.5);
    bends_.push_back(in_single_precision(Standardised(ranks).values));
  }
}

Values Examiner::likeness_to(std::size_t input) const {
  const float* trend = trends_[input].data();
  Values squares = correlations(trends_, Values(trend, trend + rows_));
  for (double& square : squares) square /= static_cast<double>(rows_);
  squares[input] = 1;
  return squares;
}

void Examiner::choose(std::size_t input) {
  chosen_.push_back(input);
  std::ranges::transform(likeness_, likeness_to(input), likeness_.begin(), std::ranges::max);
}

double Examiner::redundancy() const {
  const Indices some = spread_rows(trends_.size(), 16, 0);
  double sum = 0;
  for (const std::size_t input : some) {
    for (const double square : likeness_to(input)) sum += square;
  }
  return sum / static_cast<double>(some.size());
}

/// Squared, and times the number of rows.
Values Examiner::correlations(const Shapes& shapes, Values with) const {
  const Column<float> scores = in_single_precision(Standardised(std::move(with)).values);
  Values squares;
  for (const Column<float>& shape : shapes) {
    const double product = dense::dot(shape.data(), scores.data(), scores.size());
    squares.push_back(product * product / static_cast<double>(rows_));
  }
  return squares;
}

/// An analysis of variance over bins of the input.
double Examiner::waviness(std::size_t input, const Values& scores) const {
  std::array<double, most_bins> sums{};
  std::array<int, most_bins> counts{};
  for (std::size_t row = 0; row < rows_; ++row) {
    sums[bins_[input][row]] += scores[row];
    ++counts[bins_[input][row]];
  }
  double chi_squared = 0;
  double freedom = -1;
  for (std::size_t bin = 0; bin < bin_count_; ++bin) {
    if (counts[bin] == 0) continue;
    chi_squared += sums[bin] * sums[bin] / counts[bin];
    ++freedom;
  }
  if (freedom < 1) return 0;
  // Wilson and Hilferty's cube root makes it normal.
  const double variance = 2 / (9 * freedom);
  return std::pow(std::max(0.0, std::cbrt(chi_squared / freedom) - 1 + variance), 2) / variance;
}

Evidence Examiner::examine(const Values& residuals, const Values& sizes) const {
  Evidence evidence{{}, correlations(trends_, residuals)};
  Values& strongest = evidence.strongest = evidence.of_trend;
  const Values scores = Standardised(residuals).values;
  for (std::size_t i = 0; i < strongest.size(); ++i) {
    // Only the part of an input that is unlike the chosen ones can show in the residuals.
    strongest[i] = std::max(strongest[i] / std::max(1 - likeness_[i], 0.01), waviness(i, scores));
  }
  const auto test = [&](const Shapes& shapes, const Values& with) {
    std::ranges::transform(strongest, correlations(shapes, with), strongest.begin(),
                           std::ranges::max);
  };
  test(bends_, residuals);
  test(trends_, sizes);
  test(bends_, sizes);
  for (std::size_t k = 0; k < std::min(chosen_.size(), most_partners); ++k) {
    Values product = scores;
    for (std::size_t row = 0; row < rows_; ++row) product[row] *= trends_[chosen_[k]][row];
    test(trends_, product);
    test(bends_, product);
  }
  for (const std::size_t input : chosen_) strongest[input] = evidence.of_trend[input] = 0;
  return evidence;
}

Examiner::Pair Examiner::best_pair(const Values& residuals) const {
  std::vector<const float*> shapes;  // Two for each input.
  for (std::size_t i = 0; i < trends_.size(); ++i)
    shapes.insert(shapes.end(), {trends_[i].data(), bends_[i].data()});
  const Column<float> scores = in_single_precision(Standardised(residuals).values);
  Column<float> weighted(scores.size());
  Values sums(shapes.size());
  Pair best;
  for (std::size_t k = 0; k < shapes.size(); ++k) {
    const auto earlier = std::span(shapes).first(k - k % 2);
    dense::multiply(shapes[k], scores.data(), weighted.data(), scores.size());
    dense::dots<float>(earlier, weighted.data(), scores.size(), sums.data());
    const double variance = 1 + dense::dot(weighted.data(), weighted.data(), scores.size());
    for (std::size_t j = 0; j < earlier.size(); ++j) {
      const double evidence = sums[j] * sums[j] / variance;
      if (evidence > best.evidence && likeness_[j / 2] < 1 && likeness_[k / 2] < 1)
        best = {j / 2, k / 2, evidence};
    }
  }
  return best;
}

}  // namespace lawsmith::preprocessing
