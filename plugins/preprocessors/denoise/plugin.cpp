#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "lawsmith/error.hpp"
#include "process.hpp"

namespace lawsmith::preprocessing {
namespace {

constexpr std::size_t most_inputs = 50;
constexpr std::size_t fewest_rows = 8;

void require_suitable(const TrainingData& data) {
  if (data.inputs.size() > most_inputs) {
    throw Unsuitable(fmt::format("needs at most {} inputs, not {}; put select_features before it",
                                 most_inputs, data.inputs.size()));
  }
  std::set<double> levels;
  for (const double value : data.columns.target) {
    levels.insert(value);
    if (levels.size() > 2) return;
  }
  if (levels.size() == 2) throw Unsuitable("needs a measured target, not two classes");
}

std::map<std::uint32_t, Indices> rows_by_category(const TrainingData& data) {
  std::map<std::uint32_t, Indices> groups;
  for (std::size_t row = 0; row < data.columns.rows; ++row)
    groups[data.categories.empty() ? 0 : data.categories[row]].push_back(row);
  return groups;
}

/// Not if the mean removes nearly everything, or much more than the noise.
bool follows_signal(const Points& points, const Values& mean, const Covariance& covariance) {
  double removed = 0;
  double squares = 0;
  double centre = 0;
  for (std::size_t i = 0; i < mean.size(); ++i) {
    const double share = points.weights[i] / static_cast<double>(mean.size());
    removed += share * std::pow(points.target[i] - mean[i], 2);
    squares += share * std::pow(points.target[i], 2);
    centre += share * points.target[i];
  }
  return removed < 0.75 * (squares - centre * centre) && removed < 2 * covariance.noise;
}

/// A loss may need counts that are not negative, or sizes that are positive.
void keep_sign(const Column<double>& measured, Values& mean) {
  const double lowest = std::ranges::min(measured);
  if (lowest < 0) return;
  for (double& value : mean) value = value > 0 ? value : lowest;
}

}  // namespace

class Denoise final : public Preprocessor {
 public:
  explicit Denoise(const Settings& settings)
      : fit_rows_(settings.count("fit_rows")),
        exact_rows_(settings.count("exact_rows")),
        inducing_points_(settings.count("inducing_points")) {}

  void apply(TrainingData& data) const override {
    require_suitable(data);
    Column<double>& target = data.columns.target;
    const Values measured(target.data(), target.data() + data.columns.rows);
    Values mean = measured;
    const auto groups = rows_by_category(data);
    // The cubic work is shared among the categories.
    const double share = 1 / std::cbrt(static_cast<double>(groups.size()));
    double noise = 0;
    for (const auto& [category, rows] : groups) {
      const double part = static_cast<double>(rows.size()) / static_cast<double>(mean.size());
      noise = std::hypot(noise, std::sqrt(part) * smooth(data, rows, share, mean));
    }
    if (noise == 0) {
      data.notes.emplace_back(
          "denoise leaves the target as it is: it has no noise, or no course smooth enough to "
          "follow");
      return;
    }
    keep_sign(target, mean);
    target = make_column<double>(mean);
    data.notes.push_back(fmt::format(
        "denoise found noise with a standard deviation of {:.3g}, {:.3g}% of the target's. The "
        "fitters search the smoothed target; the losses are those on the table",
        noise, 100 * noise / Standardised(measured).deviation));
  }

 private:
  /// Writes these rows of `mean`. Returns the noise's standard deviation at the mean weight, or 0
  /// if it leaves them alone.
  double smooth(const TrainingData& data, const Indices& rows, double share, Values& mean) const {
    const Standardised target(gather(data.columns.target, rows));
    if (rows.size() < fewest_rows || target.deviation == 0) return 0;
    Points points{{}, target.values, weights_of(data.columns, rows)};
    for (const SharedColumn& input : data.columns.inputs) {
      Standardised column(gather(*input, rows));
      if (column.deviation > 0) points.inputs.push_back(std::move(column.values));
    }
    if (points.inputs.empty()) return 0;
    const auto part_of = [&](std::size_t count) {
      return std::max(fewest_rows, static_cast<std::size_t>(share * static_cast<double>(count)));
    };
    Covariance covariance = fit_covariance(points.spread(part_of(fit_rows_), data.seed), data.seed);
    constexpr double least_noise = 1e-8;  // Below this, smoothing would only blur an exact law.
    if (covariance.noise < least_noise) return 0;
    if (rows.size() > 4 * part_of(fit_rows_))
      covariance = sharpened(covariance, points, inducing_points_, data.seed);
    const Values smoothed = rows.size() <= part_of(exact_rows_)
                                ? exact_mean(points, covariance)
                                : sparse_mean(points, covariance, inducing_points_, data.seed);
    if (!follows_signal(points, smoothed, covariance)) return 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
      mean[rows[i]] = target.mean + target.deviation * smoothed[i];
    return target.deviation * std::sqrt(covariance.noise);
  }

  std::size_t fit_rows_;
  std::size_t exact_rows_;
  std::size_t inducing_points_;
};

}  // namespace lawsmith::preprocessing

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  plugin.add<preprocessing::Denoise>(
      "denoise", "Has the fitters search the mean of a Gaussian process instead of the target.",
      {{"fit_rows", 400, "The most rows on which the hyperparameters are fitted.",
        between(8, 4000)},
       {"exact_rows", 1500, "The most rows for which the mean is exact.", between(0, 8000)},
       {"inducing_points", 300, "The most inducing points, on longer tables.", between(1, 4000)}});
}
