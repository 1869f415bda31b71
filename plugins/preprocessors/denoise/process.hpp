// Gaussian process regression, after Rasmussen and Williams, "Gaussian Processes for Machine
// Learning": chapter 2 for the mean, 5 for the likelihood and 8 for inducing points.
#pragma once

#include "rows.hpp"

namespace lawsmith::preprocessing {

/// Standardised columns. A row's noise has a variance in inverse proportion to its weight.
struct Points {
  std::vector<Values> inputs;
  Values target;
  Values weights;

  [[nodiscard]] std::size_t size() const { return target.size(); }
  [[nodiscard]] Points at(const Indices& rows) const;
  /// At most so many of them.
  [[nodiscard]] Points spread(std::size_t most, std::uint64_t seed) const;
};

/// The covariance `signal * exp(-|(a - b) / lengths|^2 / 2)`, plus `noise` of a row with itself.
struct Covariance {
  double signal = 1;
  double noise = 1;
  Values lengths;

  /// Writes the first part, between one row of `from` and the rows of `to` from `first` on.
  void between(const Points& from, std::size_t row, const Points& to, std::size_t first,
               std::span<double> result) const;
};

/// The covariance of the highest marginal likelihood.
Covariance fit_covariance(const Points& points, std::uint64_t seed);

/// The posterior mean at the points. It takes cubic time.
Values exact_mean(const Points& points, const Covariance& covariance);
/// The same through inducing points, in linear time and with no memory but the result's to grow.
Values sparse_mean(const Points& points, const Covariance& covariance, std::size_t most_inducing,
                   std::uint64_t seed);

/// Many rows show finer detail than the few on which the covariance was fitted. This shortens its
/// lengths for as long as half of the points then predict the other half better.
Covariance sharpened(Covariance covariance, const Points& points, std::size_t most_inducing,
                     std::uint64_t seed);

}  // namespace lawsmith::preprocessing
