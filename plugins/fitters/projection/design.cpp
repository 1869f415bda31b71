#include "design.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::projection {

Design::Design(const Regression& regression, const Form& chosen_form, const Setup& setup)
    : form(chosen_form), sample(regression.sample<double>(setup.rows, setup.seed)) {
  transform_target(regression, setup);
  basis.reset(sample.rows);
  if (!basis.add(weight.data())) return;

  Column<double> centred = target;
  basis.remove_from(centred.data());
  const double variation = dense::dot(centred.data(), centred.data(), centred.size());
  usable = std::isnormal(variation);
  if (!usable) return;
  dense::scale(weight.data(), 1 / std::sqrt(variation), weight.data(), weight.size());
  dense::scale(target.data(), 1 / std::sqrt(variation), target.data(), target.size());
  constexpr double rounding = 1e-24;
  floor = floor / variation + rounding * dense::dot(target.data(), target.data(), target.size());
  add_free_columns(regression, setup);
}

void Design::transform_target(const Regression& regression, const Setup& setup) {
  const std::size_t rows = padded(sample.rows);
  const Block all{0, sample.rows};
  Evaluator<double> evaluator(regression.language());
  const double* guide = setup.target == Target::measured
                            ? sample.target
                            : evaluator.values(setup.guide, sample.inputs, all);
  const Column<double> anchor(guide, guide + rows);
  const auto sign = [&](std::size_t row) {
    return form.is_product ? std::copysign(1.0, anchor[row]) : form.sign;
  };

  Column<double> oriented(rows);
  for (std::size_t row = 0; row < rows; ++row) oriented[row] = sign(row) * anchor[row];
  const std::array<const void*, 1> inputs = {oriented.data()};
  const double* transformed = evaluator.record(form.transform, inputs, all);
  target.assign(transformed, transformed + rows);
  const double* slope = evaluator.derivatives(By::all_nodes)[0];

  const ColumnSummary& summary = regression.target_summary();
  const bool passes_zero = summary.lowest <= 0 && summary.highest >= 0;
  const double softening = passes_zero ? 0.1 * summary.typical : 0;
  weight.assign(rows, 0);
  for (std::size_t row = 0; row < rows; ++row) {
    double scale = sample.residual_scale[row];
    if (setup.noise == Noise::relative)
      scale *= regression.residual_unit() / (std::abs(anchor[row]) + softening);
    const double residual = sign(row) * (sample.target[row] - anchor[row]);
    if (setup.target == Target::linearised) target[row] += slope[row] * residual;
    weight[row] = scale / std::abs(slope[row]);
    target[row] *= weight[row];
    if (!std::isfinite(weight[row]) || !std::isfinite(target[row]) || weight[row] == 0) {
      weight[row] = target[row] = 0;
      continue;
    }
    if (setup.target == Target::smoothed) floor += std::pow(scale * residual, 2);
    if (weight[row] > weight[telling_row]) telling_row = row;
  }
  sign_of_product = sign(telling_row);
}

void Design::add_free_columns(const Regression& regression, const Setup& setup) {
  free_columns.push_back(weight);
  for (const std::uint32_t input : setup.palette.columns) {
    const bool as_logarithm = form.free == FreeColumns::logarithms;
    const ColumnSummary& summary = regression.input_summary(input);
    const bool has_logarithm = !summary.has_zero && (form.is_product || summary.lowest > 0);
    if (form.free == FreeColumns::none || (as_logarithm && !has_logarithm)) continue;
    // Most rows are kept for telling the pieces apart.
    if (3 * basis.size() >= sample.rows) break;
    Column<double> column = weight;
    for (std::size_t row = 0; row < sample.rows; ++row) {
      column[row] *=
          as_logarithm ? std::log(std::abs(sample.input(input)[row])) : sample.input(input)[row];
    }
    if (!basis.add(column.data())) continue;
    free_inputs.push_back(input);
    free_columns.push_back(std::move(column));
  }
  free_rank = basis.size();
}

}  // namespace lawsmith::projection
