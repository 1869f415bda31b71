#include "projection.hpp"

#include "columns.hpp"

namespace lawsmith::lsrf5 {

double Projection::orthogonalise(Column<double>& column) const {
  double removed = 0;
  for (const Column<double>& direction : basis_) {
    const double amount = remove_component(direction.data(), column.data(), column.size());
    removed += amount * amount;
  }
  const double left = squared_length(column.data(), column.size());
  return std::isnormal(left) && left > 1e-20 * removed ? left : 0;
}

void Projection::add(Column<double> column) {
  if (orthogonalise(column) == 0) return;
  normalise(column.data(), column.size());
  remove_component(column.data(), residual_.data(), column.size());
  basis_.push_back(std::move(column));
}

double Projection::gain(Column<double>& column) const {
  const double length = orthogonalise(column);
  if (length == 0) return 0;
  const double overlap = dense::dot<double>(column.data(), residual_.data(), column.size());
  return overlap / length * overlap;
}

double Projection::error() const { return squared_length(residual_.data(), residual_.size()); }

Projection project_target(const TrainingSet& set, const Network& network) {
  Projection projection(set.target());
  if (network.has_intercept) projection.add(set.weight());
  for (const Term& term : network.terms) {
    Column<double> values(set.padded_rows());
    set.evaluate(term, values.data());
    projection.add(std::move(values));
  }
  return projection;
}

}  // namespace lawsmith::lsrf5
