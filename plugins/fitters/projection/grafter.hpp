#pragma once

#include <optional>

#include "lawsmith/constant_fitter.hpp"
#include "piece_mutator.hpp"
#include "projector.hpp"

namespace lawsmith::projection {

/// Adds one part to a whole formula. To first order, any addition at any node is one more column in
/// a linear fit of the residuals, so pieces can be searched for by projection here too.
class Grafter {
 public:
  Grafter(const Regression& regression, ConstantFitter& fitter, Random& random, Meter& meter);

  /// A larger formula, with starting values for its constants.
  std::optional<Expression> graft(const Expression& parent, Noise noise);

 private:
  /// A piece, and the coefficient that least squares gives it at a site.
  struct Scion {
    Piece piece;
    double coefficient = 0;
    double squares = invalid_loss;
  };

  std::size_t pick_site(ExpressionView formula, bool whole_terms);
  Scion search(ExpressionView formula, Linearization& linear, bool logarithms);

  // Each of these returns what takes the place of `site`.
  Expression with_addend(ExpressionView site, const Scion& scion);
  Expression with_factor(ExpressionView site, const Scion& scion);
  Expression bent(ExpressionView site, const double* values, const double* sensitivity);
  Expression logarithm_base(const Scion& scion);

  const Regression& regression_;
  const Language& language_;
  Arithmetic arithmetic_;
  ConstantFitter& fitter_;
  Random& random_;
  Meter& meter_;
  PieceEvaluator evaluator_;
  PieceMutator mutator_;
  Projector projector_;
  Palette palette_;
  std::vector<ColumnSummary> summaries_;
  std::vector<OperatorId> functions_;
  Column<double> weight_;
};

}  // namespace lawsmith::projection
