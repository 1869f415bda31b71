#pragma once

#include <span>
#include <vector>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/meter.hpp"
#include "piece.hpp"

namespace lawsmith::projection {

/// Evaluates pieces on one block of rows. Results last until the next call.
class PieceEvaluator {
 public:
  PieceEvaluator(const Language& language, Meter& meter);

  /// The columns must outlive their use. `rows` is at most `block_rows`.
  void use_rows(Inputs inputs, std::size_t rows);
  [[nodiscard]] std::size_t padded_rows() const { return padded(rows_); }

  const double* values(ExpressionView nodes);
  /// The value on the first rows only, which is cheap.
  const double* glimpse(ExpressionView nodes);
  /// 2 ln|v| for each value v: the square saves looking at signs.
  const double* log_of_square(const double* values);

  /// Writes `weight` times the piece's column, and then times its derivative by each free constant.
  void expand(const Piece& piece, const double* weight, double* columns);

 private:
  void bind(ExpressionView nodes, std::size_t rows);
  const double* power(std::size_t column, int halves);

  const Language& language_;
  Meter& meter_;
  Arithmetic arithmetic_;
  Evaluator<double> evaluator_;
  Inputs inputs_;
  std::size_t rows_ = 0;
  std::vector<Column<double>> powers_;  // By column and exponent; empty until first used.
  std::vector<std::size_t> powers_in_use_;
  std::vector<Column<double>> products_;
  std::vector<const void*> leaves_;
  Expression bound_;
  Column<double> scratch_;
};

}  // namespace lawsmith::projection
