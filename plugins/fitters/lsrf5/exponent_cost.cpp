#include "exponent_cost.hpp"

#include <algorithm>
#include <cmath>

#include "columns.hpp"
#include "sweep.hpp"

namespace lawsmith::lsrf5 {
namespace {

/// Keeps the equations solvable when two terms are the same.
constexpr double least_ridge = 1e-15;

/// With a huge exponent, a term only fits one row.
bool has_spike(const Network& network) {
  constexpr double largest_exponent = 30;
  return network.any_factor(
      [](const Factor& factor) { return !(std::abs(factor.exponent) <= largest_exponent); });
}

}  // namespace

void ExponentCost::solve(Network& network) {
  attach(network, {}, 0);
  evaluate_columns();
  project();
  if (has_spike(network)) network.error = Network::unfit;
  const auto parameters = static_cast<double>(network.parameters());
  const auto rows = static_cast<double>(set_.rows());
  const double unbiased_error = network.error * rows / std::max(rows - parameters, 0.5);
  network.description = set_.misfit(unbiased_error) + parameters * set_.parameter_price();
}

std::vector<double> ExponentCost::attach(Network& network, std::span<const Place> places,
                                         double ridge) {
  network_ = &network;
  places_ = places;
  ridge_ = ridge + least_ridge;
  columns_.resize(network.terms.size() + places.size());
  storage_.resize(std::max(storage_.size(), columns_.size() * set_.padded_rows()));
  for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i] = column(i);
  for (auto* list : {&means_, &overlaps_, &products_}) list->assign(columns_.size(), 0);

  std::vector<double> exponents;
  exponents.reserve(places.size());
  for (const auto [term, factor] : places) {
    exponents.push_back(network.terms[term].factors[factor].exponent);
  }
  return exponents;
}

void ExponentCost::evaluate_columns() {
  const std::size_t terms = network_->terms.size();
  const std::size_t rows = set_.padded_rows();
  for (std::size_t k = 0; k < terms; ++k) set_.evaluate(network_->terms[k], column(k));
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const auto [term, factor] = places_[i];
    const Input& input = set_.inputs()[network_->terms[term].factors[factor].input];
    dense::multiply(columns_[term], input.log.data(), column(terms + i), rows);
  }
  // Centring solves for the intercept, and keeps the digits of terms that hardly vary.
  const std::size_t n = columns_.size();
  if (network_->has_intercept) {
    for (std::size_t i = 0; i < n; ++i) means_[i] = set_.centre(column(i));
  }
  gram_.assign(n * n, 0);
  dense::add_gram<double>(columns_, rows, gram_.data());
  for (std::size_t i = 0; i < n; ++i)
    overlaps_[i] = gram(i, i < terms ? i : places_[i - terms].term);
  set_.count(1, 10 + 6 * n + n * n / 2);
}

void ExponentCost::project() {
  Network& network = *network_;
  const std::size_t terms = network.terms.size();
  const std::size_t rows = set_.padded_rows();
  for (std::size_t k = 0; k < terms; ++k) gram(k, k) *= 1 + ridge_;
  for (std::size_t k = 0; k < terms; ++k) sweep(gram_, columns_.size(), k);

  const auto term_columns = std::span<const double* const>(columns_).first(terms);
  residual_.resize(rows);
  dense::scale(set_.target().data(), -1.0, residual_.data(), rows);
  network.intercept = network.has_intercept ? -set_.centre(residual_.data()) : 0;
  dense::dots<double>(term_columns, residual_.data(), rows, products_.data());
  coefficients_.assign(terms, 0);
  network.cancellation = 0;
  for (std::size_t k = 0; k < terms; ++k) {
    double& coefficient = coefficients_[k];
    for (std::size_t j = 0; j < terms; ++j) coefficient += gram(k, j) * products_[j];
    network.terms[k].coefficient = coefficient;
    network.intercept -= coefficient * means_[k];
    network.cancellation += coefficient * coefficient * overlaps_[k];
  }
  dense::add_combination<double>(term_columns, coefficients_.data(), residual_.data(), rows);
  network.error = squared_length(residual_.data(), rows);
  if (!std::isfinite(network.error + network.cancellation)) network.error = Network::unfit;
}

void ExponentCost::expand(std::span<const double> exponents, Expansion& result) {
  const std::size_t count = places_.size();
  result.reset(count);
  result.cost = Network::unfit;
  for (std::size_t i = 0; i < count; ++i) {
    network_->terms[places_[i].term].factors[places_[i].factor].exponent = exponents[i];
  }
  if (has_spike(*network_)) return;
  evaluate_columns();
  project();

  const double ridge = ridge_ - least_ridge;
  result.cost = network_->error + ridge * network_->cancellation;
  const std::size_t terms = network_->terms.size();
  dense::dots<double>(columns_, residual_.data(), set_.padded_rows(), products_.data());
  for (std::size_t i = 0; i < count; ++i) {
    const double coefficient = coefficients_[places_[i].term];
    result.gradient[i] =
        coefficient * (products_[terms + i] + ridge * coefficient * overlaps_[terms + i]);
    for (std::size_t j = 0; j < count; ++j) {
      result.curvature[i * count + j] =
          coefficient * coefficients_[places_[j].term] * gram(terms + i, terms + j);
    }
  }
}

}  // namespace lawsmith::lsrf5
