#include "projector.hpp"

#include "lawsmith/objective.hpp"
#include "lawsmith/work.hpp"

namespace lawsmith::projection {

void Projector::aim(Basis<double>& basis, const double* target, const double* weight,
                    std::size_t rows) {
  basis_ = &basis;
  weight_ = weight;
  rows_ = padded(rows);
  residual_.assign(target, target + rows_);
  column_.resize(rows_);
  basis.remove_from(residual_.data());
  unexplained_ = dense::dot(residual_.data(), residual_.data(), rows_);
  operands_ = {residual_.data(), column_.data()};
  operands_.insert(operands_.end(), basis.columns().begin(), basis.columns().end());
  products_.resize(operands_.size());
  meter_.count(0, 2.0 * static_cast<double>(operands_.size()) * pass_work<double>(rows_));
}

double Projector::with(const double* values) {
  // Past this, a difference of squares has too few digits, and the vectors are subtracted instead.
  constexpr double cancelled = 1e-7;
  meter_.count(0,
               15 + (1.5 + 0.6 * static_cast<double>(operands_.size())) * pass_work<double>(rows_));
  dense::multiply(values, weight_, column_.data(), rows_);
  dense::dots<double>(operands_, column_.data(), rows_, products_.data());
  const double length = products_[1];
  if (!std::isnormal(length)) return invalid_loss;
  double along = products_[0];
  double left = length;
  for (std::size_t i = 2; i < products_.size(); ++i) left -= products_[i] * products_[i];

  if (!((unexplained_ - along * along / left) * left > cancelled * unexplained_ * length)) {
    meter_.count(0, 2.0 * static_cast<double>(operands_.size()) * pass_work<double>(rows_));
    basis_->remove_from(column_.data());
    left = dense::dot(column_.data(), column_.data(), rows_);
    if (!(left > 1e-16 * length)) return invalid_loss;
    along = dense::dot(column_.data(), residual_.data(), rows_);
    coefficient_ = along / left;
    const std::array<const double*, 1> residual = {residual_.data()};
    const double one = 1;
    dense::scale(column_.data(), -coefficient_, column_.data(), rows_);
    dense::add_combination<double>(residual, &one, column_.data(), rows_);
    return dense::dot(column_.data(), column_.data(), rows_);
  }
  coefficient_ = along / left;
  return unexplained_ - along * coefficient_;
}

double Projector::with_all(const double* columns, std::size_t count) {
  const std::size_t before = basis_->size();
  meter_.count(0,
               3.0 * static_cast<double>(count * (before + count + 2)) * pass_work<double>(rows_));
  double left = unexplained_;
  for (std::size_t i = 0; i < count; ++i) {
    if (!basis_->add(columns + i * rows_)) continue;
    left -= std::pow(dense::dot(basis_->columns().back(), residual_.data(), rows_), 2);
  }
  basis_->truncate(before);
  return std::max(left, 0.0);
}

}  // namespace lawsmith::projection
