#pragma once

#include "rows.hpp"

namespace lawsmith::preprocessing {

/// Weighted least squares on the polynomials of some inputs, of as high a degree as the rows bear.
/// It takes out what those inputs explain, so that weaker ones show in what is left.
class Polynomials {
 public:
  Polynomials(std::span<const Values> inputs, std::span<const double> weights);

  /// Each is multiplied by the root of its row's weight.
  [[nodiscard]] Values residuals(std::span<const double> target) const;
  /// The share of the target's variance that they would leave on new rows.
  [[nodiscard]] double unexplained(std::span<const double> target,
                                   std::span<const double> residuals) const;

 private:
  void add_terms(const Column<double>& factor, std::size_t first_input, std::size_t degree,
                 std::size_t most_factors);

  std::size_t rows_;
  Column<double> root_weights_;
  std::vector<std::vector<Column<double>>> powers_;  // By input, then degree from 1.
  std::vector<Column<double>> terms_;
  std::vector<const double*> columns_;
  Values gram_;
};

}  // namespace lawsmith::preprocessing
