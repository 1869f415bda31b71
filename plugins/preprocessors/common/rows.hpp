// Plain columns of some of the training rows.
#pragma once

#include <span>
#include <vector>

#include "lawsmith/preprocessor.hpp"

namespace lawsmith::preprocessing {

using Indices = std::vector<std::size_t>;
using Values = std::vector<double>;

/// At most `most` of the numbers below `count`, rising: one from each of as many equal stretches.
Indices spread_rows(std::size_t count, std::size_t most, std::uint64_t seed);
/// The rows by which inputs are judged: enough to see weak ones, but fewer on the widest tables.
Indices judging_rows(const TrainingData& data);

Values gather(const Column<double>& column, std::span<const std::size_t> rows);
/// From the user's weights and sigma, with a mean of 1.
Values weights_of(const Measurements& columns, std::span<const std::size_t> rows);

/// Moves and scales the values to a mean of 0 and a variance of 1, or to 0 if all are equal.
struct Standardised {
  explicit Standardised(Values raw);

  Values values;
  double mean = 0;
  double deviation = 0;
};

/// Each value's place among them, between 0 and 1. Equal values share their middle place.
Values ranks_of(std::span<const double> values);
/// Ranks with a mean of 0 and a variance of 1.
Values rank_scores(std::span<const double> values);
/// The rank scores of the distances from the median. A factor of mean zero leaves no trace in the
/// values of a product, but shows in these.
Values size_scores(std::span<const double> values);

/// The places of the values, from the highest value down.
Indices descending(std::span<const double> values);

}  // namespace lawsmith::preprocessing
