#pragma once

#include <memory>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/minimizer.hpp"
#include "lawsmith/value_regression.hpp"

namespace lawsmith {

/// Some rows of a table of values, ready for the evaluator.
struct ValueSample {
  ValueSample(const ValueMeasurements& data, const ValueType& type, const Sampling& sampling);

  /// The target's real parts, row after row, for a type that has them.
  [[nodiscard]] const double* target_parts() const {
    return reinterpret_cast<const double*>(target.data());
  }

  std::size_t rows;
  std::vector<Column<std::byte>> columns;
  std::vector<const void*> inputs;
  Column<std::byte> target;
  std::vector<double> weights;  ///< They add up to 1.
};

class ValueScorer final : public Scorer, CostFunction {
 public:
  ValueScorer(const Language& language, const ValueLoss& loss,
              std::shared_ptr<const ValueSample> sample, Meter& meter);

  double loss(ExpressionView formula) override;
  ScaledLoss fit(Expression& formula, const FitOptions& options) override;
  /// Prediction minus target: each real part of each row. They last until the next call.
  std::span<const double> residuals(ExpressionView formula);

 private:
  void expand(std::span<const double> parameters, Expansion& result) override;
  const std::byte* predict(ExpressionView formula, Block block);
  /// The block's share of the loss. Leaves each row's own in `row_losses_`.
  double block_loss(const std::byte* prediction, Block block);
  void expand_block(std::span<const double> parameters, Block block, Expansion& result);

  const Language& language_;
  const ValueLoss& loss_;
  std::shared_ptr<const ValueSample> sample_;
  Meter& meter_;
  std::size_t parts_;
  Evaluator<std::byte> evaluator_;
  Minimizer minimizer_;
  Expression trial_;
  std::vector<double> point_;
  std::vector<double> row_losses_;
  std::vector<double> predicted_;
  std::vector<double> scales_;
  Column<double> residuals_;
  Column<double> jacobian_;
  std::vector<const double*> jacobian_columns_;
};

}  // namespace lawsmith
