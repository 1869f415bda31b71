#include "lawsmith/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/linearizer.hpp"

namespace lawsmith {
namespace {

using IndexSets = std::vector<std::vector<std::size_t>>;

constexpr double no_estimate = std::numeric_limits<double>::quiet_NaN();

/// Joins the sets that share a member, and sorts everything.
IndexSets joined(const IndexSets& sets) {
  IndexSets result;
  for (std::vector<std::size_t> set : sets) {
    std::erase_if(result, [&](const std::vector<std::size_t>& other) {
      if (std::ranges::find_first_of(set, other) == set.end()) return false;
      set.insert(set.end(), other.begin(), other.end());
      return true;
    });
    std::ranges::sort(set);
    set.erase(std::unique(set.begin(), set.end()), set.end());
    result.push_back(std::move(set));
  }
  std::ranges::sort(result);
  return result;
}

/// The variance of one of the residuals that the problem was made from.
double residual_variance(const ReducedProblem& problem, std::size_t rows,
                         const Regression& regression) {
  const LossTraits traits = regression.loss().traits();
  if (traits.likelihood == Likelihood::direct)
    return 0.5 / (traits.quadratic ? std::pow(regression.residual_unit(), 2) : 1);
  if (!traits.quadratic || rows <= problem.rank()) return no_estimate;
  return problem.remainder() / static_cast<double>(rows - problem.rank());
}

}  // namespace

Uncertainty uncertainty(ExpressionView formula, const Regression& regression,
                        const UncertaintyOptions& options) {
  using Weighting = Linearizer::Weighting;
  Meter meter;
  Linearizer linearizer(formula, options.ties, regression, {}, meter);
  Uncertainty result{std::vector(linearizer.constants(), no_estimate)};
  if (result.errors.empty()) return result;
  std::vector<std::size_t> all(result.errors.size());
  std::iota(all.begin(), all.end(), 0);
  const auto tangent_by = [&](Weighting weighting) {
    return linearizer.tangent(formula, options.noise, weighting, options.most_rows);
  };

  const LossTraits traits = regression.loss().traits();
  const Tangent tangent = tangent_by(traits.quadratic ? Weighting::descent : Weighting::plain);
  if (!std::isfinite(tangent.cost)) return result;
  ReducedProblem problem(tangent.triangle, all);
  result.confounded = joined(problem.dependencies());

  double variance = residual_variance(problem, tangent.rows, regression);
  if (!traits.quadratic && traits.likelihood == Likelihood::direct) {
    const Tangent curved = tangent_by(Weighting::curvature);
    const std::size_t rank = problem.rank();
    if (std::isfinite(curved.cost)) problem = ReducedProblem(curved.triangle, all);
    // A likelihood made of straight pieces has no curvature to go by.
    if (!std::isfinite(curved.cost) || problem.rank() != rank) variance = no_estimate;
  }
  const double share = static_cast<double>(tangent.rows) / static_cast<double>(regression.rows());
  result.errors = problem.spreads();
  for (double& error : result.errors) error *= std::sqrt(variance * share);
  for (const auto& set : result.confounded) {
    for (const std::size_t index : set)
      result.errors[index] = std::numeric_limits<double>::infinity();
  }
  return result;
}

}  // namespace lawsmith
