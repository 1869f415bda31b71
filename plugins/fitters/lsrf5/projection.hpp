#pragma once

#include <vector>

#include "training_set.hpp"

namespace lawsmith::lsrf5 {

/// Linear least squares, one column at a time. It tells cheaply what another column would gain.
class Projection {
 public:
  explicit Projection(Column<double> target) : residual_(std::move(target)) {}

  /// Takes a column into the fit, unless the earlier ones already span it.
  void add(Column<double> column);
  /// How much `error` would fall with this column, which it overwrites.
  double gain(Column<double>& column) const;

  [[nodiscard]] double error() const;
  [[nodiscard]] const Column<double>& residual() const { return residual_; }
  /// The passes over the rows that `gain` takes.
  [[nodiscard]] std::size_t passes() const { return 3 + 2 * basis_.size(); }

 private:
  /// Returns the squared length of what is left, or 0 if that is only rounding.
  double orthogonalise(Column<double>& column) const;

  std::vector<Column<double>> basis_;
  Column<double> residual_;
};

/// The fit of the set's target by the network's terms and intercept.
Projection project_target(const TrainingSet& set, const Network& network);

}  // namespace lawsmith::lsrf5
