#include "regression/outliers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lawsmith/work.hpp"
#include "regression/noise_model.hpp"

namespace lawsmith {
namespace {

constexpr double least_inlier_share = 0.75;
/// A fit that the outliers dominate does not settle the other rows more finely than this share of
/// the mean loss.
constexpr double finest_scale = 3e-3;

struct Group {
  double rows = 0;
  double loss = 0;
};

/// Rows by their loss: below 1/8 of the mean, and then in octaves.
using Octaves = std::array<Group, 16>;

Octaves group_rows(ExpressionView formula, double mean_loss, const Regression& regression,
                   const Sample<double>& sample) {
  Octaves octaves;
  Evaluator<double> evaluator(regression.language());
  std::vector<double> losses(block_rows);
  for_each_block(sample.rows, [&](Block block) {
    const double* prediction = evaluator.values(formula, sample.inputs, block);
    regression.loss().values(loss_rows(sample, block, prediction), {losses.data(), block.count});
    for (std::size_t i = 0; i < block.count; ++i) {
      const double loss = losses[i] * sample.weights[block.first + i];
      const int octave = std::ilogb(std::max(1.0, 16 * (loss / mean_loss)));
      Group& group = octaves[std::min<std::size_t>(octave, octaves.size() - 1)];
      group = {group.rows + 1, group.loss + loss};
    }
    return true;
  });
  return octaves;
}

}  // namespace

double saving_by_outliers(ExpressionView formula, double mean_loss, const Regression& regression,
                          const Sample<double>& sample, Meter& meter) {
  const LossTraits traits = regression.loss().traits();
  if (traits.likelihood != Likelihood::unknown_scale || traits.power != 1 ||
      !std::isnormal(mean_loss)) {
    return 0;
  }
  const auto rows = static_cast<double>(sample.rows);
  meter.count(0, evaluation_work<double>(formula, regression.language(), sample.rows) + 6 * rows);

  const double rounding = regression.noise_model().floor(Noise::additive);
  const auto length = [&](const Group& group) {
    const double scale = std::max(group.loss / group.rows, finest_scale * mean_loss) + rounding;
    const double naming_its_rows = std::log(rows / group.rows);
    return group.rows * (std::log(scale) + naming_its_rows);
  };
  // Each constant can bring one row onto the formula, which proves nothing.
  const double fewest_inliers =
      least_inlier_share * rows + static_cast<double>(count_free_constants(formula));
  const Group all{rows, rows * mean_loss};
  Group inliers;
  double saving = 0;
  for (const Group& octave : group_rows(formula, mean_loss, regression, sample)) {
    inliers = {inliers.rows + octave.rows, inliers.loss + octave.loss};
    if (inliers.rows < fewest_inliers || inliers.rows == rows) continue;
    const Group outliers{rows - inliers.rows, all.loss - inliers.loss};
    const double two_more_numbers = std::log(rows);
    saving = std::max(saving, length(all) - length(inliers) - length(outliers) - two_more_numbers);
  }
  return saving;
}

}  // namespace lawsmith
