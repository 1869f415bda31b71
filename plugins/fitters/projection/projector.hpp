#pragma once

#include "lawsmith/basis.hpp"
#include "lawsmith/meter.hpp"

namespace lawsmith::projection {

/// Tells how much of a residual one more column would explain, beyond what a basis already does.
class Projector {
 public:
  explicit Projector(Meter& meter) : meter_(meter) {}

  /// The basis must stay as it is while it is in use, and the weights must outlive their use.
  void aim(Basis<double>& basis, const double* target, const double* weight, std::size_t rows);
  /// The sum of squares that the basis leaves.
  [[nodiscard]] double unexplained() const { return unexplained_; }

  /// The sum of squares left with one more column, before weighting; infinite if it is useless.
  double with(const double* values);
  /// That column's coefficient.
  [[nodiscard]] double coefficient() const { return coefficient_; }
  /// The sum of squares left with several more weighted columns, stored one after another.
  double with_all(const double* columns, std::size_t count);

 private:
  Meter& meter_;
  Basis<double>* basis_ = nullptr;
  const double* weight_ = nullptr;
  std::size_t rows_ = 0;
  double unexplained_ = 0;
  double coefficient_ = 0;
  Column<double> residual_;
  Column<double> column_;
  std::vector<const double*> operands_;
  std::vector<double> products_;
};

}  // namespace lawsmith::projection
