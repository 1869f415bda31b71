#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "check/compare.hpp"
#include "check/kernels.hpp"
#include "check/kinds.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/row_loss.hpp"

namespace lawsmith::check {
namespace {

std::string row_text(const LossRow& row) {
  return fmt::format("prediction {}, target {}{}", row.prediction, row.target,
                     row.sigma > 0 ? fmt::format(", sigma {}", row.sigma) : "");
}

/// A loss's values, or its slopes.
struct LossOutput {
  const Loss* loss;
  bool slopes = false;

  [[nodiscard]] std::string describe(const LossRow& row) const {
    return (slopes ? "the slope at " : "the loss at ") + row_text(row);
  }
  [[nodiscard]] std::vector<double> on(const std::vector<LossRow>& rows) const {
    now_trying(describe(rows[0]) + (rows.size() > 1 ? " and the rows after it" : ""));
    std::vector<double> prediction;
    std::vector<double> target;
    std::vector<double> sigma;
    for (const LossRow& row : rows) {
      prediction.push_back(row.prediction);
      target.push_back(row.target);
      if (row.sigma > 0) sigma.push_back(row.sigma);
    }
    // Every further column that the loss reads holds 1 + |target|.
    std::vector<double> further = target;
    for (double& value : further) value = 1 + std::abs(value);
    const std::vector<const double*> columns(loss->columns().size(), further.data());
    std::vector<double> result(rows.size(), std::nan(""));
    (loss->*(slopes ? &Loss::slopes : &Loss::values))({prediction, target, sigma, columns}, result);
    return result;
  }
  double operator()(const LossRow& row) const { return on({row})[0]; }
  /// With another prediction.
  double operator()(const LossRow& row, double prediction) const {
    return (*this)({prediction, row.target, row.sigma});
  }
};

/// Rows whose targets the loss accepts.
std::vector<LossRow> rows_for(const Loss& loss, std::uint64_t seed) {
  const bool uses_sigma = loss.traits().uses_sigma;
  std::vector<LossRow> rows;
  for (const Point& x : ordinary_points(3, seed)) {
    for (const double target : {x[1], std::round(x[1])}) {
      if (!loss.objection(target).empty()) continue;
      rows.push_back({x[0], target, uses_sigma ? 0.5 + std::abs(x[2]) : 0});
      break;
    }
  }
  if (rows.empty()) throw Unsuitable("it objects to every target tried, from -10 to 10");
  return rows;
}

void check_undefined_predictions(const Loss& loss, const std::vector<LossRow>& rows) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const LossOutput value{&loss};
  for (LossRow row : rows) {
    for (const double prediction : {std::nan(""), infinity, -infinity, 1e300, -1e300, 0.0}) {
      row.prediction = prediction;
      LossOutput{&loss, true}(row);
      const double result = value(row);
      if (result != -infinity && (std::isfinite(prediction) || !std::isfinite(result))) continue;
      throw Fault(fmt::format("{} is {}, so a worthless formula could win. It must be NaN or inf",
                              value.describe(row), result));
    }
  }
}

void check_loss_vectors(const Loss& loss, const std::vector<LossRow>& rows) {
  for (const LossOutput& output : {LossOutput{&loss}, LossOutput{&loss, true}}) {
    const std::vector<double> together = output.on(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double alone = output(rows[i]);
      if (agree(alone, together[i], 1e-10)) continue;
      throw Fault(fmt::format("{} is {} alone, but {} among other rows", output.describe(rows[i]),
                              alone, together[i]));
    }
  }
}

void check_slopes(const Loss& loss, const std::vector<LossRow>& rows) {
  const LossOutput slope{&loss, true};
  bool compared = false;
  for (const LossRow& row : rows) {
    compared |= confirm_slope([&](double x) { return LossOutput{&loss}(row, x); }, row.prediction,
                              slope(row), slope.describe(row));
  }
  if (!compared) throw Unsuitable("it is undefined or rough at every row tried");
}

void check_traits(const Loss& loss, const std::vector<LossRow>& rows) {
  const LossTraits traits = loss.traits();
  const LossOutput value{&loss};
  bool reads_sigma = false;
  for (const LossRow& row : rows) {
    const auto require = [&](bool holds, std::string_view trait, double at, std::string_view rule) {
      if (holds) return;
      throw Fault(fmt::format("{} means that {}, but {} is {}", trait, rule,
                              value.describe({at, row.target, row.sigma}), value(row, at)));
    };
    const double squared = row.error() * row.error();
    const double exact = value(row, row.target);
    if (traits.likelihood == Likelihood::normal) {
      require(agree(value(row), squared, 1e-9), "Likelihood::normal", row.prediction,
              "it is the squared error");
    }
    if (traits.quadratic) {
      const double a = value(row, row.target + 1) - exact;
      require(a > 0 && agree(value(row), a * squared + exact, 1e-8), "`quadratic`", row.prediction,
              "it is a*(prediction - target)^2 + b with a > 0");
    }
    if (traits.likelihood == Likelihood::unknown_scale) {
      const double error = 1e-4 * (row.target == 0 ? 1 : row.target);
      const double growth = value(row, row.target + 2 * error) / value(row, row.target + error);
      require(agree(std::log2(growth), traits.power, 0.01),
              fmt::format("a power of {}", traits.power), row.target + error,
              fmt::format("doubling the error multiplies it by {:.4g}, not {:.4g}",
                          std::exp2(traits.power), growth));
    }
    for (const double far : {row.target - 100, row.target + 100}) {
      require(!traits.estimates_target || !(value(row, far) < exact), "`estimates_target`", far,
              fmt::format("a wild prediction costs no less than an exact one ({})", exact));
    }
    reads_sigma |= !agree(value(row), value({row.prediction, row.target, row.sigma + 2}), 0);
  }
  if (reads_sigma == traits.uses_sigma) return;
  throw Fault(fmt::format("`uses_sigma` is {}, but the loss {} with sigma on rows such as {}",
                          traits.uses_sigma, reads_sigma ? "changes" : "does not change",
                          row_text(rows[0])));
}

}  // namespace

Trials loss_trials(const Loss& loss, std::uint64_t seed) {
  const auto on_rows = [&loss, seed](auto check) {
    return [&loss, seed, check] { check(loss, rows_for(loss, seed)); };
  };
  Trials trials = {{"NaN and infinities", on_rows(check_undefined_predictions)}};
  const auto output = [&loss](std::size_t batch) { return LossOutput{&loss, batch % 2 == 1}; };
  const auto rows = [&loss, seed](std::size_t batch) { return rows_for(loss, seed + batch); };
  add_repeats(trials, {4, [=](std::size_t batch) { return output(batch).on(rows(batch)); },
                       [=](std::size_t batch, std::size_t row) {
                         return output(batch).describe(rows(batch)[row]);
                       }});
  trials.push_back({"vectors", on_rows(check_loss_vectors)});
  trials.push_back({"slopes", on_rows(check_slopes)});
  trials.push_back({"traits", on_rows(check_traits)});
  return trials;
}

}  // namespace lawsmith::check
