#pragma once

#include <span>
#include <vector>

#include "lawsmith/minimizer.hpp"
#include "training_set.hpp"

namespace lawsmith::lsrf5 {

/// Where an exponent is in a network.
struct Place {
  std::size_t term = 0;
  std::size_t factor = 0;
};

/// A network's error as a function of its exponents alone: the coefficients are solved anew at each
/// point (variable projection, with Kaufman's approximation of the Jacobian).
class ExponentCost final : public CostFunction {
 public:
  explicit ExponentCost(const TrainingSet& set) : set_(set) {}

  /// Solves the network's coefficients, and fills in its error, description and cancellation.
  void solve(Network& network);

  /// Makes the exponents at `places` the parameters, and returns their values. `expand` then writes
  /// to the network. The cost is its error plus `ridge` times its cancellation.
  std::vector<double> attach(Network& network, std::span<const Place> places, double ridge);
  void expand(std::span<const double> exponents, Expansion& result) override;

 private:
  double* column(std::size_t index) { return &storage_[index * set_.padded_rows()]; }
  double& gram(std::size_t i, std::size_t j) { return gram_[i * columns_.size() + j]; }
  void evaluate_columns();
  void project();

  const TrainingSet& set_;
  Network* network_ = nullptr;
  std::span<const Place> places_;
  double ridge_ = 0;

  Column<double> storage_;
  std::vector<const double*> columns_;  // Each term, then its derivative for each place.
  Column<double> residual_;
  std::vector<double> gram_;
  std::vector<double> means_;     // Of the terms.
  std::vector<double> overlaps_;  // Of each column with its own term.
  std::vector<double> coefficients_;
  std::vector<double> products_;
};

}  // namespace lawsmith::lsrf5
