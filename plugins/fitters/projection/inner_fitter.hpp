#pragma once

#include "design.hpp"
#include "lawsmith/minimizer.hpp"

namespace lawsmith::projection {

/// Fits the constants inside a candidate's pieces, with the free columns projected out.
class InnerFitter final : private CostFunction {
 public:
  InnerFitter(PieceEvaluator& evaluator, Meter& meter) : evaluator_(evaluator), meter_(meter) {}

  /// Returns the sum of squares that is left. The design's basis is cut back to its free columns.
  double fit(std::span<Piece> pieces, Design& design, int steps);

 private:
  // The parameters are each piece's coefficient followed by its constants.
  void expand(std::span<const double> parameters, Expansion& result) override;
  void set_constants(std::span<const double> parameters);

  PieceEvaluator& evaluator_;
  Meter& meter_;
  Minimizer minimizer_;
  std::span<Piece> pieces_;
  Design* design_ = nullptr;
  std::vector<double> parameters_;
  std::vector<std::uint8_t> is_coefficient_;
  Column<double> minus_target_;
  Column<double> residual_;
  Column<double> storage_;
  std::vector<const double*> columns_;
  std::vector<double> coefficients_;
};

}  // namespace lawsmith::projection
