#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

#include "lawsmith/minimizer.hpp"
#include "process.hpp"

namespace lawsmith::preprocessing {
namespace {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

/// Added to the diagonal, as a share of the signal, so that rounding leaves it positive definite.
constexpr double jitter = 1e-11;

Eigen::Map<const Vector> as_vector(const Values& values) {
  return {values.data(), std::ssize(values)};
}

/// The process conditioned on the points. Its matrices hold only their lower triangles.
struct Posterior {
  Posterior(const Points& points, const Covariance& covariance)
      : rows(std::ssize(points.target)),
        signal(Matrix::Zero(rows, rows)),
        noise(covariance.noise / as_vector(points.weights).array()) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto at = static_cast<Index>(i);
      covariance.between(points, i, points, i, {&signal(at, at), points.size() - i});
    }
    signal.diagonal() *= 1 + jitter;
    Matrix both = signal;
    both.diagonal() += noise;
    factor.compute(both);
    coefficients = factor.solve(as_vector(points.target));
  }

  /// By blocks of columns, which skips the two thirds of the work that zeros and symmetry make
  /// idle.
  [[nodiscard]] Matrix inverse() const {
    constexpr Index width = 32;
    Matrix result = Matrix::Identity(rows, rows);
    for (Index first = 0; first < rows; first += width) {
      const Index rest = rows - first;
      const auto lower = factor.matrixLLT().bottomRightCorner(rest, rest);
      auto block = result.block(first, first, rest, std::min(width, rest));
      lower.triangularView<Eigen::Lower>().solveInPlace(block);
      lower.transpose().triangularView<Eigen::Upper>().solveInPlace(block);
    }
    return result;
  }

  Index rows;
  Matrix signal;
  Vector noise;
  Eigen::LLT<Matrix> factor;
  Vector coefficients;
};

Covariance covariance_from(std::span<const double> logs) {
  Covariance covariance{std::exp(logs[0]), std::exp(logs[1])};
  for (const double log : logs.subspan(2)) covariance.lengths.push_back(std::exp(log));
  return covariance;
}

/// -2 log(marginal likelihood), over the logarithms of the signal, the noise and the lengths. Its
/// curvature is the average of the observed and the expected information, which costs little.
class MarginalCost final : public CostFunction {
 public:
  explicit MarginalCost(const Points& points) : points_(points) {}

  double minimize(Values& logs, int steps) {
    constexpr double negligible_gain = 0.05;
    const MinimizeOptions options{.steps = steps, .tolerance = negligible_gain / offset()};
    const double cost = minimizer_.minimize(*this, logs, options, Meter{}).cost;
    return std::isfinite(cost) ? cost : std::numeric_limits<double>::infinity();
  }

  void expand(std::span<const double> logs, Expansion& result) override {
    result.reset(logs.size());
    const Covariance covariance = covariance_from(logs);
    const Posterior posterior(points_, covariance);
    result.cost = std::numeric_limits<double>::infinity();
    if (posterior.factor.info() != Eigen::Success) return;
    result.cost = offset() + posterior.coefficients.dot(as_vector(points_.target)) +
                  2 * posterior.factor.matrixLLT().diagonal().array().log().sum();
    add_derivatives(posterior, covariance, result);
    // A faint prior stops a parameter that has no effect from drifting without end.
    constexpr double prior = 0.01;
    for (std::size_t i = 0; i < logs.size(); ++i) {
      result.cost += prior * logs[i] * logs[i];
      result.gradient[i] += prior * logs[i];
      result.curvature[i * (logs.size() + 1)] += prior;
    }
  }

 private:
  /// The minimizer's tolerance is a share of the cost; this makes it an amount.
  [[nodiscard]] double offset() const { return 1000 * static_cast<double>(points_.size()); }

  void add_derivatives(const Posterior& posterior, const Covariance& covariance,
                       Expansion& result) const {
    const Index rows = posterior.rows;
    const Index count = std::ssize(result.gradient);
    const Vector& alpha = posterior.coefficients;
    const Matrix inverse = posterior.inverse();
    // With D the covariance's derivative by each parameter: D alpha, and trace(inverse D).
    Matrix pushes = Matrix::Zero(rows, count);
    Vector traces = Vector::Zero(count);
    pushes.col(1) = posterior.noise.cwiseProduct(alpha);
    traces[1] = inverse.diagonal().dot(posterior.noise);
    pushes.col(0) = as_vector(points_.target) - pushes.col(1);
    traces[0] = static_cast<double>(rows) - traces[1];
    Vector scratch(rows);
    for (std::size_t input = 0; input < points_.inputs.size(); ++input) {
      const Index k = static_cast<Index>(input) + 2;
      const Vector x = as_vector(points_.inputs[input]) / covariance.lengths[input];
      for (Index i = 0; i < rows; ++i) {
        const Index rest = rows - i;
        auto slope = scratch.head(rest);
        slope = (x.tail(rest).array() - x[i]).square() * posterior.signal.col(i).tail(rest).array();
        traces[k] += 2 * slope.dot(inverse.col(i).tail(rest));
        pushes(i, k) += slope.dot(alpha.tail(rest));
        pushes.col(k).tail(rest) += alpha[i] * slope;
      }
    }
    const Matrix whitened = posterior.factor.matrixL().solve(pushes);
    Eigen::Map<Vector>(result.gradient.data(), count) =
        (traces - pushes.transpose().lazyProduct(alpha)) / 2;
    Eigen::Map<Matrix>(result.curvature.data(), count, count) =
        whitened.transpose().lazyProduct(whitened) / 2;
  }

  const Points& points_;
  Minimizer minimizer_;
};

}  // namespace

void Covariance::between(const Points& from, std::size_t row, const Points& to, std::size_t first,
                         std::span<double> result) const {
  Eigen::Map<Eigen::ArrayXd> values(result.data(), std::ssize(result));
  values.setZero();
  for (std::size_t input = 0; input < lengths.size(); ++input) {
    const auto x = as_vector(to.inputs[input]).segment(static_cast<Index>(first), values.size());
    values -= (x.array() - from.inputs[input][row]).square() * (0.5 / std::pow(lengths[input], 2));
  }
  constexpr double faintest = -100;  // Subnormal numbers would slow all that follows.
  values = signal * values.max(faintest).exp();
}

// The likelihood has a peak for each way to split the data into signal and noise. Several starts
// climb on a few points, and the one that does best on all of them climbs on.
Covariance fit_covariance(const Points& points, std::uint64_t seed) {
  const Points few = points.spread(std::max<std::size_t>(points.size() / 3, 64), seed);
  const double reach = std::sqrt(static_cast<double>(points.inputs.size()));
  MarginalCost on_all(points);
  Values best;
  double lowest = 0;
  for (const double length : {2.0, 0.4, 0.08}) {
    Values logs{0, std::log(0.05)};
    logs.resize(2 + points.inputs.size(), std::log(length * reach));
    MarginalCost(few).minimize(logs, 20);
    const double cost = on_all.minimize(logs, 0);
    if (!best.empty() && cost >= lowest) continue;
    best = logs;
    lowest = cost;
  }
  on_all.minimize(best, 30);
  return covariance_from(best);
}

Values exact_mean(const Points& points, const Covariance& covariance) {
  const Posterior posterior(points, covariance);
  if (posterior.factor.info() != Eigen::Success) return points.target;  // Next to no noise.
  const Vector mean =
      as_vector(points.target) - posterior.noise.cwiseProduct(posterior.coefficients);
  return {mean.begin(), mean.end()};
}

}  // namespace lawsmith::preprocessing
