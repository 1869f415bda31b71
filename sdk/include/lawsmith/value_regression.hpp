// Fitting a table whose cells are not real numbers.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lawsmith/column.hpp"
#include "lawsmith/language.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith {

/// What a loss of a value type that is not real implements; see ValueFamily::add_loss.
class ValueLoss {
 public:
  virtual ~ValueLoss() = default;
  /// Writes each row's loss: 0 for a match, otherwise positive, and NaN or infinite for a
  /// prediction that it cannot accept. Any thread may call it at any time.
  virtual void values(const void* prediction, const void* target,
                      std::span<double> result) const = 0;
};

/// Columns of one length, at least 1, and without padding.
struct ValueMeasurements {
  std::vector<std::vector<Constant>> inputs;  ///< One for each variable of the Language.
  std::vector<Constant> target;
  std::vector<double> weights;  ///< Positive, or empty.
};

/// Values packed and padded for `Evaluator<std::byte>`.
Column<std::byte> make_column(std::span<const Constant> values, const ValueType& type);

/// The weighted mean of a loss for each row. If the type has real parts, constants are fitted by
/// Levenberg-Marquardt and rounded. Assessing a formula also drops the parts that it does as well
/// without. The language must outlive the result.
std::unique_ptr<Objective> value_regression(const Language& language, ValueMeasurements data,
                                            std::shared_ptr<const ValueLoss> loss);

/// A formula's value on every row.
std::vector<Constant> evaluate_values(ExpressionView formula, const Language& language,
                                      Inputs inputs, std::size_t rows);

}  // namespace lawsmith
