#include "inner_fitter.hpp"

#include "lawsmith/work.hpp"

namespace lawsmith::projection {

double InnerFitter::fit(std::span<Piece> pieces, Design& design, int steps) {
  pieces_ = pieces;
  design_ = &design;
  design.basis.truncate(design.free_rank);
  minus_target_.resize(design.target.size());
  dense::scale(design.target.data(), -1.0, minus_target_.data(), minus_target_.size());
  design.basis.remove_from(minus_target_.data());

  parameters_.clear();
  is_coefficient_.clear();
  for (const Piece& piece : pieces) {
    is_coefficient_.push_back(1);
    parameters_.push_back(0);
    for (const Node& node : piece.nodes) {
      if (node.is_free()) parameters_.push_back(node.number());
    }
    is_coefficient_.resize(parameters_.size(), 0);
  }
  storage_.resize(parameters_.size() * minus_target_.size());
  const double left =
      minimizer_
          .minimize(*this, parameters_, {steps, 1e-2, 1e-3 * design.floor, is_coefficient_}, meter_)
          .cost;
  set_constants(parameters_);
  return std::isfinite(left) ? left : invalid_loss;
}

void InnerFitter::set_constants(std::span<const double> parameters) {
  std::size_t next = 0;
  for (Piece& piece : pieces_) {
    ++next;
    for (Node& node : piece.nodes) {
      if (node.is_free()) node = free_number(parameters[next++]);
    }
  }
}

void InnerFitter::expand(std::span<const double> parameters, Expansion& result) {
  const std::size_t rows = minus_target_.size();
  const std::size_t n = parameters.size();
  set_constants(parameters);
  meter_.count(1, 200 + static_cast<double>(n) *
                            (4 + 1.3 * static_cast<double>(design_->free_rank) +
                             0.4 * static_cast<double>(n)) *
                            pass_work<double>(rows));

  columns_.clear();
  coefficients_.assign(n, 0);
  double coefficient = 0;
  const Piece* piece = pieces_.data();
  for (std::size_t i = 0; i < n; ++i) {
    double* column = &storage_[i * rows];
    if (is_coefficient_[i] != 0) {
      evaluator_.expand(*piece++, design_->weight.data(), column);
      coefficients_[i] = coefficient = parameters[i];
    } else {
      dense::scale(column, coefficient, column, rows);
    }
    design_->basis.remove_from(column);
    columns_.push_back(column);
  }
  residual_ = minus_target_;
  dense::add_combination<double>(columns_, coefficients_.data(), residual_.data(), rows);

  result.reset(n);
  result.cost = dense::dot(residual_.data(), residual_.data(), rows);
  dense::dots<double>(columns_, residual_.data(), rows, result.gradient.data());
  dense::add_gram<double>(columns_, rows, result.curvature.data());
}

}  // namespace lawsmith::projection
