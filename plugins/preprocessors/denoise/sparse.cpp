#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "lawsmith/dense.hpp"
#include "lawsmith/minimizer.hpp"
#include "process.hpp"

namespace lawsmith::preprocessing {
namespace {

constexpr std::size_t candidate_rows = 4096;
constexpr std::size_t most_learning_rows = 131'072;
constexpr std::size_t rows_at_once = 256;

/// Functions whose weights are independent standard normal numbers under the process. Each is the
/// covariance with one inducing point, less what the earlier ones explain: a Cholesky factor.
class InducedBasis {
 public:
  /// Each point is the candidate that the earlier ones leave most in doubt.
  InducedBasis(Points candidates, const Covariance& covariance, std::size_t most, double tolerance)
      : candidates_(std::move(candidates)), covariance_(covariance) {
    Values doubt(candidates_.size(), covariance.signal);
    while (size() < most) {
      const auto row = static_cast<std::size_t>(std::ranges::max_element(doubt) - doubt.begin());
      if (size() > 0 && doubt[row] < tolerance) break;
      Function function{row, 1 / std::sqrt(doubt[row])};
      for (const double* earlier : columns_) function.overlaps.push_back(-earlier[row]);
      functions_.push_back(std::move(function));
      columns_.push_back(
          storage_.emplace_back(padded(std::max(doubt.size(), rows_at_once))).data());
      evaluate(size() - 1, candidates_, 0, doubt.size());
      for (std::size_t i = 0; i < doubt.size(); ++i) doubt[i] -= std::pow(storage_.back()[i], 2);
    }
  }

  [[nodiscard]] std::size_t size() const { return functions_.size(); }

  /// The most probable weights, from the normal equations summed over blocks of rows.
  Values fit(const Points& points) {
    Values gram(size() * size());
    Values right(size());
    Values part(size());
    for (std::size_t first = 0; first < points.size(); first += rows_at_once) {
      const std::size_t count = std::min(rows_at_once, points.size() - first);
      Column<double> scale(padded(count));
      Column<double> target(padded(count));
      for (std::size_t i = 0; i < count; ++i) {
        scale[i] = std::sqrt(points.weights[first + i] / covariance_.noise);
        target[i] = scale[i] * points.target[first + i];
      }
      for (std::size_t k = 0; k < size(); ++k) evaluate(k, points, first, count);
      for (Column<double>& column : storage_)
        dense::multiply(column.data(), scale.data(), column.data(), scale.size());
      dense::add_gram<double>(columns_, scale.size(), gram.data());
      dense::dots<double>(columns_, target.data(), target.size(), part.data());
      std::ranges::transform(right, part, right.begin(), std::plus{});
    }
    for (std::size_t k = 0; k < size(); ++k) gram[k * (size() + 1)] += 1;
    solve_symmetric(gram, right);
    return right;
  }

  /// Back substitution turns the weights into those of the plain covariances, which are cheaper.
  [[nodiscard]] Values sum(Values weights, const Points& points) const {
    for (std::size_t k = size(); k-- > 0;) {
      weights[k] *= functions_[k].scale;
      for (std::size_t j = 0; j < k; ++j) weights[j] += weights[k] * functions_[k].overlaps[j];
    }
    Values result(points.size());
    for (std::size_t first = 0; first < points.size(); first += rows_at_once) {
      Values column(std::min(rows_at_once, points.size() - first));
      for (std::size_t k = 0; k < size(); ++k) {
        covariance_.between(candidates_, functions_[k].row, points, first, column);
        for (std::size_t i = 0; i < column.size(); ++i) result[first + i] += weights[k] * column[i];
      }
    }
    return result;
  }

 private:
  struct Function {
    std::size_t row;
    double scale;
    Values overlaps;
  };

  /// Into its column. The earlier ones must hold the same rows.
  void evaluate(std::size_t k, const Points& points, std::size_t first, std::size_t count) {
    double* column = storage_[k].data();
    covariance_.between(candidates_, functions_[k].row, points, first, {column, count});
    std::fill(column + count, column + padded(count), 0);
    dense::add_combination<double>(std::span(columns_).first(k), functions_[k].overlaps.data(),
                                   column, padded(count));
    dense::scale(column, functions_[k].scale, column, padded(count));
  }

  Points candidates_;
  const Covariance& covariance_;
  std::vector<Function> functions_;
  std::vector<Column<double>> storage_;
  std::vector<const double*> columns_;
};

Values predict(const Points& known, const Points& wanted, const Covariance& covariance,
               std::size_t most_inducing, std::uint64_t seed) {
  // Detail much finer than the noise of the mean of all rows cannot be learnt.
  const double tolerance = std::max(0.1 * covariance.noise / static_cast<double>(known.size()),
                                    1e-12 * covariance.signal);
  InducedBasis basis(known.spread(candidate_rows, seed), covariance, most_inducing, tolerance);
  return basis.sum(basis.fit(known), wanted);
}

}  // namespace

Points Points::at(const Indices& rows) const {
  Points part{std::vector<Values>(inputs.size())};
  for (const std::size_t row : rows) {
    for (std::size_t i = 0; i < inputs.size(); ++i) part.inputs[i].push_back(inputs[i][row]);
    part.target.push_back(target[row]);
    part.weights.push_back(weights[row]);
  }
  return part;
}

Points Points::spread(std::size_t most, std::uint64_t seed) const {
  return at(spread_rows(size(), most, seed));
}

Values sparse_mean(const Points& points, const Covariance& covariance, std::size_t most_inducing,
                   std::uint64_t seed) {
  return predict(points.spread(most_learning_rows, seed), points, covariance, most_inducing, seed);
}

Covariance sharpened(Covariance covariance, const Points& points, std::size_t most_inducing,
                     std::uint64_t seed) {
  constexpr std::size_t trial_rows = 32'768;
  constexpr int most_steps = 4;
  constexpr double step = 0.6;
  std::array<Indices, 2> halves;
  for (std::size_t i = 0; const std::size_t row : spread_rows(points.size(), trial_rows, seed))
    halves.at(i++ % 2).push_back(row);
  const Points known = points.at(halves[0]);
  const Points unseen = points.at(halves[1]);
  double lowest = std::numeric_limits<double>::infinity();
  Covariance trial = covariance;
  for (int steps = 0; steps <= most_steps; ++steps) {
    const Values mean = predict(known, unseen, trial, most_inducing, seed);
    double error = 0;
    for (std::size_t i = 0; i < mean.size(); ++i)
      error += unseen.weights[i] * std::pow(mean[i] - unseen.target[i], 2);
    if (error >= lowest) break;
    lowest = error;
    covariance = trial;
    for (double& length : trial.lengths) length *= step;
  }
  return covariance;
}

}  // namespace lawsmith::preprocessing
