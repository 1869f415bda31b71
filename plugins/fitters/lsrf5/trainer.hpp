#pragma once

#include <vector>

#include "exponent_cost.hpp"

namespace lawsmith::lsrf5 {

/// Takes a network from a rough start to a sparse local optimum.
class Trainer {
 public:
  explicit Trainer(const TrainingSet& set) : set_(set), cost_(set) {}

  /// Afterwards every exponent is defined on its input. Terms may have gone.
  void train(Network& network);
  /// Removes the least useful factors, about one in eight, even though they pay their way. Each
  /// term keeps one.
  void thin(Network& network);
  /// Solves the coefficients alone.
  void solve(Network& network) { cost_.solve(network); }

 private:
  void fit(Network& network, const std::vector<Place>& places, int steps);
  void widen(Network& network);
  void prune(Network& network);
  Network without_weak_factors(Network network, std::size_t most, double price);
  void settle(Network& network);

  const TrainingSet& set_;
  ExponentCost cost_;
  Minimizer minimizer_;
};

}  // namespace lawsmith::lsrf5
