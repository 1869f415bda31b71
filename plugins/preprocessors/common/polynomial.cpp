#include "polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/dense.hpp"
#include "lawsmith/minimizer.hpp"

namespace lawsmith::preprocessing {
namespace {

constexpr std::size_t highest_degree = 12;
constexpr std::size_t most_terms = 170;
constexpr std::size_t rows_for_a_term = 5;

/// The highest total degree that has at most this many terms, but at least 1.
std::size_t full_degree(std::size_t inputs, std::size_t terms) {
  std::size_t degree = 1;
  for (std::size_t count = inputs + 1; degree < highest_degree; ++degree) {
    count = count * (inputs + degree + 1) / (degree + 1);
    if (count > terms) break;
  }
  return degree;
}

/// Chebyshev's polynomials over the range of the values, which keep the equations well conditioned.
std::vector<Column<double>> chebyshev(const Values& input, std::size_t degree) {
  const Values values = Standardised(input).values;
  const auto [lowest, highest] = std::ranges::minmax(values);
  std::vector<Column<double>> all(degree, Column<double>(padded(values.size())));
  for (std::size_t row = 0; row < values.size() && lowest < highest; ++row) {
    const double x = all[0][row] = 2 * (values[row] - lowest) / (highest - lowest) - 1;
    for (std::size_t k = 1; k < degree; ++k)
      all[k][row] = 2 * x * all[k - 1][row] - (k > 1 ? all[k - 2][row] : 1);
  }
  return all;
}

}  // namespace

Polynomials::Polynomials(std::span<const Values> inputs, std::span<const double> weights)
    : rows_(weights.size()), root_weights_(padded(rows_)) {
  std::ranges::transform(weights, root_weights_.begin(), [](double w) { return std::sqrt(w); });
  const std::size_t terms = std::min(most_terms, rows_ / rows_for_a_term);
  const std::size_t mixed = full_degree(inputs.size(), terms);
  // With too many inputs for their products, each still gets a curve of its own.
  const std::size_t degree =
      mixed > 1 ? mixed : std::clamp<std::size_t>(terms / (inputs.size() + 1), 1, 4);
  for (const Values& input : inputs) powers_.push_back(chebyshev(input, degree));
  add_terms(root_weights_, 0, degree, mixed);
  for (const Column<double>& term : terms_) columns_.push_back(term.data());
  gram_.resize(terms_.size() * terms_.size());
  dense::add_gram<double>(columns_, padded(rows_), gram_.data());
}

void Polynomials::add_terms(const Column<double>& factor, std::size_t first_input,
                            std::size_t degree, std::size_t most_factors) {
  terms_.push_back(factor);
  if (degree == 0 || most_factors == 0) return;
  Column<double> product(factor.size());
  for (std::size_t input = first_input; input < powers_.size(); ++input) {
    for (std::size_t power = 1; power <= degree; ++power) {
      dense::multiply(factor.data(), powers_[input][power - 1].data(), product.data(),
                      product.size());
      add_terms(product, input + 1, degree - power, most_factors - 1);
    }
  }
}

Values Polynomials::residuals(std::span<const double> target) const {
  Column<double> left = make_column(target);
  dense::multiply(left.data(), root_weights_.data(), left.data(), left.size());
  Values coefficients(terms_.size());
  dense::dots<double>(columns_, left.data(), left.size(), coefficients.data());
  Values matrix = gram_;
  solve_symmetric(matrix, coefficients);
  for (double& coefficient : coefficients) coefficient = -coefficient;
  dense::add_combination<double>(columns_, coefficients.data(), left.data(), left.size());
  return {left.data(), left.data() + rows_};
}

double Polynomials::unexplained(std::span<const double> target,
                                std::span<const double> residuals) const {
  const auto rows = static_cast<double>(rows_);
  double mean = 0;
  for (std::size_t i = 0; i < rows_; ++i) mean += std::pow(root_weights_[i], 2) * target[i] / rows;
  double all = 0;
  for (std::size_t i = 0; i < rows_; ++i) all += std::pow(root_weights_[i] * (target[i] - mean), 2);
  const double freedom = 1 - static_cast<double>(terms_.size()) / rows;
  if (all == 0 || freedom <= 0) return 1;
  // Generalised cross-validation.
  return std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0) / all /
         (freedom * freedom);
}

}  // namespace lawsmith::preprocessing
