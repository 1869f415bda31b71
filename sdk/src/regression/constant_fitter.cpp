#include "lawsmith/constant_fitter.hpp"

#include <cmath>

#include "lawsmith/description.hpp"
#include "lawsmith/work.hpp"
#include "regression/formula_cost.hpp"
#include "regression/noise_model.hpp"
#include "regression/outliers.hpp"

namespace lawsmith {

struct ConstantFitter::Workspace {
  Workspace(const Regression& objective, const Sampling& sampling, Meter& counter)
      : regression(objective),
        language(regression.language()),
        meter(counter),
        cost(regression, sampling, counter),
        likelihood(regression.noise_model(), cost.sample()) {}

  const Regression& regression;
  const Language& language;
  Meter& meter;
  FormulaCost<double> cost;
  NoiseModel::OnSample likelihood;
  Linearization linearization;
};

ConstantFitter::ConstantFitter(const Regression& regression, const Sampling& sampling, Meter& meter)
    : workspace_(std::make_unique<Workspace>(regression, sampling, meter)) {}
ConstantFitter::ConstantFitter(ConstantFitter&&) noexcept = default;
ConstantFitter::~ConstantFitter() = default;

const Sample<double>& ConstantFitter::sample() const { return workspace_->cost.sample(); }

double ConstantFitter::data_length_at(double cost, Noise noise) const {
  return workspace_->likelihood.length(cost, noise);
}

std::optional<Fit> ConstantFitter::fit(Expression formula, Noise noise, const FitOptions& options) {
  Workspace& work = *workspace_;
  Fit result{std::move(formula), noise};
  result.cost = work.cost.fit(result.formula, noise, options);
  if (!std::isfinite(result.cost)) return std::nullopt;
  result.data_length =
      data_length_at(result.cost, noise) -
      saving_by_outliers(result.formula, result.cost, work.regression, sample(), work.meter);

  std::vector<double> widths;
  for (std::size_t i = 0; i < result.formula.size(); ++i) {
    if (!result.formula[i].is_free()) continue;
    const double width =
        prior_width(result.formula[i].number(), use_of(result.formula, i, work.language));
    widths.push_back(width / work.cost.units()[widths.size()]);
  }
  const std::size_t n = widths.size();
  const double per_cost = 2 * work.likelihood.slope(result.cost, noise);
  result.information = work.cost.final_expansion().curvature;
  for (std::size_t i = 0; i < n * n; ++i) {
    double& entry = result.information[i];
    entry = entry * widths[i / n] * widths[i % n] * per_cost;
    // A constant with an infinite derivative, at the edge of a domain, needs all its digits.
    if (!std::isfinite(entry)) entry = i / n == i % n ? 1e40 : 0;
  }
  result.description =
      result.data_length + formula_length(result.formula, work.language, result.information);
  work.meter.count(0, 500 + 30.0 * static_cast<double>(result.formula.size()));
  return result;
}

Linearization& ConstantFitter::linearize(const Fit& fit) {
  Workspace& work = *workspace_;
  Linearization& result = work.linearization;
  const Block block{0, std::min(sample().rows, block_rows)};
  const std::size_t rows = result.rows = padded(block.count);
  const std::size_t nodes = fit.formula.size();

  work.cost.record(fit.formula, fit.noise, block);
  result.residuals.assign(work.cost.residuals(), work.cost.residuals() + rows);
  result.node_values.resize(nodes * rows);
  result.node_sensitivities.resize(nodes * rows);
  for (std::size_t node = 0; node < nodes; ++node) {
    const Operand value = work.cost.evaluator().recorded(node);
    const auto* data = static_cast<const double*>(value.data);
    double* copy = &result.node_values[node * rows];
    if (value.mask == 0) {
      std::fill_n(copy, rows, *data);
    } else {
      std::copy_n(data, rows, copy);
    }
  }
  const auto sensitivities = work.cost.derivatives(By::all_nodes);
  result.constants.reset(rows);
  for (std::size_t node = 0; node < nodes; ++node) {
    std::copy_n(sensitivities[node], rows, &result.node_sensitivities[node * rows]);
    if (fit.formula[node].is_free()) result.constants.add(result.sensitivity(node));
  }
  const auto constants = static_cast<double>(result.constants.size());
  work.meter.count(1, 3 * evaluation_work<double>(fit.formula, work.language, rows) +
                          (4.0 * static_cast<double>(nodes) + 2 * constants * constants) *
                              pass_work<double>(rows));
  return result;
}

}  // namespace lawsmith
