#include "lawsmith/category_fitter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lawsmith/description.hpp"
#include "numeric/decimal.hpp"
#include "regression/category_equations.hpp"
#include "regression/noise_model.hpp"

namespace lawsmith {
namespace {

constexpr int most_category_steps = 30;
constexpr double nats_worth_a_step = 0.01;
/// Enough to keep rounding errors from moving constants that are redundant.
constexpr double least_category_damping = 1e-12;
constexpr double fitting_smoothing = 1e-2;

double sum_of_all(const std::vector<double>& costs) {
  return std::accumulate(costs.begin(), costs.end(), 0.0);
}

}  // namespace

struct CategoryFitter::Workspace {
  Workspace(const Regression& regression, std::span<const std::uint32_t> categories,
            std::size_t category_count, Meter& counter)
      : table(regression),
        count(category_count),
        rows(static_cast<double>(regression.rows())),
        meter(counter),
        cost(regression, categories, count, counter),
        likelihood(regression.noise_model(), cost.sample()) {}

  [[nodiscard]] double length(double sum, Noise noise) const {
    return likelihood.length(sum / rows, noise);
  }
  /// Nats for each unit of the sum of costs.
  [[nodiscard]] double rate(double sum, Noise noise) const {
    return likelihood.slope(sum / rows, noise) / rows;
  }

  bool expand(const CategoryFit& fit, bool with_shared, double smoothing = fitting_smoothing) {
    cost.set_smoothing(smoothing);
    cost.expand(fit, with_shared, here);
    return std::isfinite(here.common.cost);
  }
  CategoryEquations equations(double damping = least_category_damping) {
    meter.count(0, static_cast<double>(100 + 15 * here.own.size() * (1 + here.separate)));
    return {here, count, damping};
  }
  [[nodiscard]] double promised(const CategoryEquations& solved, Noise noise) const {
    return solved.gain() * rate(here.common.cost, noise);
  }

  /// Takes the values of those categories that the trial fits better. Returns what that gains.
  double take_gains(const CategoryFit& trial, CategoryFit& fit, std::vector<double>& costs) {
    const std::vector<double> tried = cost.costs(trial, fit.noise);
    double gain = 0;
    for (std::size_t category = 0; category < count; ++category) {
      if (!(tried[category] < costs[category])) continue;
      gain += costs[category] - tried[category];
      costs[category] = tried[category];
      for (std::size_t i = 0; i < fit.values.size(); ++i)
        fit.values[i][category] = trial.values[i][category];
    }
    return gain;
  }

  [[nodiscard]] CategoryFit stepped(CategoryFit fit, const CategoryEquations& solved,
                                    double share) const {
    for (std::size_t i = 0; i < fit.values.size(); ++i) {
      for (std::size_t category = 0; category < count; ++category)
        fit.values[i][category] -= share * solved.separate_step(category, i);
    }
    std::size_t next = 0;
    for (Node& node : fit.formula) {
      if (next < here.shared && node.is_free() && !is_separate(node))
        node = free_number(node.number() - share * solved.shared_step(next++));
    }
    return fit;
  }

  /// The categories are then independent, so each takes the length of step that suits it.
  void descend_separately(CategoryFit& fit, int steps) {
    std::vector<double> costs = cost.costs(fit, fit.noise);
    for (int step = 0; step < steps && !fit.values.empty() && expand(fit, false); ++step) {
      const CategoryEquations solved = equations();
      // The last step gives the last digits of an exact law.
      const bool is_last = promised(solved, fit.noise) < nats_worth_a_step;
      const CategoryFit start = fit;
      double gain = take_gains(stepped(start, solved, 1), fit, costs);
      for (double share = 0.3; !is_last && share > 1e-3 && gain < share * solved.gain(); share /= 4)
        gain += take_gains(stepped(start, solved, share), fit, costs);
      if (is_last || gain * rate(here.common.cost, fit.noise) < nats_worth_a_step) return;
    }
  }

  /// Levenberg-Marquardt, with the separate constants fitted anew where a step fails without that.
  void descend_together(CategoryFit& fit) {
    double damping = least_category_damping;
    for (int step = 0; step < most_category_steps && expand(fit, true); ++step) {
      const double before = here.common.cost;
      const CategoryEquations solved = equations(damping);
      const bool is_last = promised(solved, fit.noise) < nats_worth_a_step;
      CategoryFit trial = stepped(fit, solved, 1);
      double after = sum_of_all(cost.costs(trial, fit.noise));
      if (!is_last && !(after < before) && std::isfinite(after)) {
        descend_separately(trial, 1);
        after = sum_of_all(cost.costs(trial, fit.noise));
      }
      if (!(after < before)) {
        if (is_last) return;
        damping = std::max(1e-4, 20 * damping);
        continue;
      }
      fit = std::move(trial);
      damping = std::max(least_category_damping, damping / 10);
      if (is_last || (before - after) * rate(after, fit.noise) < nats_worth_a_step) return;
    }
  }

  /// Returns whether it changed the kind of noise.
  bool choose_noise(CategoryFit& fit) {
    fit.data_length = length(sum_of_all(cost.costs(fit, fit.noise)), fit.noise);
    if (!table.may_have_relative_noise()) return false;
    const Noise other = fit.noise == Noise::additive ? Noise::relative : Noise::additive;
    const double other_length = length(sum_of_all(cost.costs(fit, other)), other);
    if (!(other_length < fit.data_length)) return false;
    fit.data_length = other_length;
    fit.noise = other;
    return true;
  }

  /// Each value is taken to come from a normal distribution with the spread of them all, and is
  /// written to the precision that it has while the earlier ones are still uncertain.
  bool measure_values(CategoryFit& fit) {
    const std::size_t n = fit.values.size();
    constexpr double naming_the_spread = 3;
    const auto number = static_cast<double>(count);
    fit.values_length = static_cast<double>(n) * (naming_the_spread + number / 2);
    if (n == 0) return true;
    if (!expand(fit, false, 1)) return false;
    const double precision = 2 * rate(here.common.cost, fit.noise);
    std::vector<double> widths;
    for (const std::vector<double>& values : fit.values) {
      const double mean = sum_of_all(values) / number;
      double squares = 0;
      for (const double value : values)
        squares += std::pow((value - mean) / here.units[widths.size()], 2);
      widths.push_back(std::sqrt(precision * squares / number));
    }
    std::vector<double> rest(n * n);
    for (std::size_t category = 0; category < count; ++category) {
      for (std::size_t i = 0; i < n * n; ++i)
        rest[i] = widths[i / n] * here.row(category, i / n)[i % n] * widths[i % n];
      for (std::size_t i = 0; i < n; ++i) {
        const double pivot = 1 + std::abs(rest[i * n + i]);
        fit.values_length += 0.5 * std::log(pivot);
        for (std::size_t j = i + 1; j < n; ++j) {
          for (std::size_t k = j; k < n; ++k)
            rest[j * n + k] -= rest[i * n + j] / pivot * rest[i * n + k];
        }
      }
    }
    return std::isfinite(fit.values_length);
  }

  template <class Descend>
  bool improve(CategoryFit& fit, Descend descend) {
    descend();
    if (choose_noise(fit)) {
      descend();
      choose_noise(fit);
    }
    return std::isfinite(fit.data_length) && measure_values(fit);
  }

  const Regression& table;
  std::size_t count;
  double rows;
  Meter& meter;
  CategoryCost cost;
  NoiseModel::OnSample likelihood;
  CategoryExpansion here;
};

CategoryFitter::CategoryFitter(const Regression& table, std::span<const std::uint32_t> categories,
                               std::size_t count, Meter& meter)
    : workspace_(std::make_unique<Workspace>(table, categories, count, meter)) {}
CategoryFitter::~CategoryFitter() = default;

bool CategoryFitter::fit_separate(CategoryFit& fit) {
  Workspace& work = *workspace_;
  return work.improve(fit, [&] { work.descend_separately(fit, most_category_steps); });
}

bool CategoryFitter::fit_all(CategoryFit& fit) {
  Workspace& work = *workspace_;
  return work.improve(fit, [&] {
    work.descend_separately(fit, 2);
    work.descend_together(fit);
  });
}

void CategoryFitter::scan(CategoryFit& fit, std::size_t which) {
  constexpr int points_each_way = 60;
  constexpr double widest_ratio = 8;
  std::vector<double> costs = workspace_->cost.costs(fit, fit.noise);
  const std::vector<double> start = fit.values[which];
  CategoryFit trial = fit;
  for (int point = -points_each_way; point <= points_each_way; ++point) {
    const double ratio = std::pow(widest_ratio, static_cast<double>(point) / points_each_way);
    std::ranges::transform(start, trial.values[which].begin(),
                           [&](double value) { return value * ratio; });
    workspace_->take_gains(trial, fit, costs);
  }
}

void CategoryFitter::round(CategoryFit& fit) {
  Workspace& work = *workspace_;
  if (fit.values.empty() || !work.expand(fit, false, 1)) return;
  // In all, rounding may cost a fraction of a nat.
  const double nats = 0.3 / static_cast<double>(work.count * fit.values.size());
  const double allowed_cost = nats / work.rate(work.here.common.cost, fit.noise);
  CategoryFit rounded = fit;
  for (std::size_t i = 0; i < fit.values.size(); ++i) {
    for (std::size_t category = 0; category < work.count; ++category) {
      const double curvature = work.here.row(category, i)[i];
      const double allowed = work.here.units[i] * std::sqrt(allowed_cost / curvature);
      double& value = rounded.values[i][category];
      if (curvature > 0 && std::abs(value) <= allowed) value = 0;
      int digits = 2;
      while (digits < 17 && std::abs(round_to_digits(value, digits) - value) > allowed) ++digits;
      value = round_to_digits(value, digits);
    }
  }
  if (work.length(sum_of_all(work.cost.costs(rounded, fit.noise)), fit.noise) < fit.data_length + 1)
    fit = std::move(rounded);
}

double CategoryFitter::loss(const CategoryFit& fit) {
  return sum_of_all(workspace_->cost.costs(fit, Noise::additive)) / workspace_->rows;
}

double CategoryFitter::promise(const CategoryFit& fit) {
  Workspace& work = *workspace_;
  const double nats = work.expand(fit, true) ? work.promised(work.equations(), fit.noise) : 0;
  return std::isfinite(nats) ? nats : 0;
}

std::vector<std::vector<double>> CategoryFitter::standard_errors(const CategoryFit& fit) {
  Workspace& work = *workspace_;
  if (!work.expand(fit, true, 1)) return {};
  const CategoryEquations solved = work.equations(0);
  const auto fitted = static_cast<double>(work.count * work.here.separate + work.here.shared);
  const bool knows_noise = work.table.loss().traits().likelihood == Likelihood::direct;
  const double noise = std::sqrt((knows_noise ? 1 : work.rows / (work.rows - fitted)) /
                                 (2 * work.rate(work.here.common.cost, fit.noise)));
  std::vector<std::vector<double>> errors;
  std::size_t separate = 0;
  std::size_t shared = 0;
  for (const Node& node : fit.formula) {
    if (is_separate(node)) {
      errors.emplace_back();
      for (std::size_t category = 0; category < work.count; ++category)
        errors.back().push_back(noise * solved.separate_spread(category, separate));
      ++separate;
    } else if (node.is_free()) {
      errors.push_back({noise * solved.shared_spread(shared++)});
    }
  }
  return errors;
}

}  // namespace lawsmith
