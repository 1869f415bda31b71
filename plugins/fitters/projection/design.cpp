#include "design.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/constant_fitter.hpp"

namespace lawsmith::projection {

Design::Design(const Problem& problem, const Form& chosen_form, const Setup& setup)
    : form(chosen_form),
      sample(problem.objective.regression()->sample<double>(setup.rows, setup.seed)),
      palette(setup.palette) {
  const Regression& regression = *problem.objective.regression();
  auto wanted = setup.guide.empty() ? from_table(regression, setup) : from_guide(regression, setup);
  if (!wanted) return;
  if (setup.in_groups) take_groups(problem, setup, *wanted);
  for (std::size_t input = 0; input < sample.inputs.size(); ++input)
    summaries.push_back(groups ? groups->summary(input) : regression.input_summary(input));
  if (!transform_target(*wanted, regression.language())) return;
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
  // A part that hardly matters can overflow the floor, and then no candidate would have a level.
  usable = std::isfinite(floor);
  add_free_columns();
}

Design::Wanted Design::from_table(const Regression& regression, const Setup& setup) const {
  const std::size_t rows = padded(sample.rows);
  Wanted wanted{{sample.target, sample.target + rows},
                Column<double>(rows),
                {sample.residual_scale, sample.residual_scale + rows}};
  const ColumnSummary& summary = regression.target_summary();
  const bool passes_zero = summary.lowest <= 0 && summary.highest >= 0;
  const double softening = passes_zero ? 0.1 * summary.typical : 0;
  for (std::size_t row = 0; row < rows && setup.noise == Noise::relative; ++row) {
    wanted.sensitivity[row] *=
        regression.residual_unit() / (std::abs(sample.target[row]) + softening);
  }
  return wanted;
}

std::optional<Design::Wanted> Design::from_guide(const Regression& regression, const Setup& setup) {
  Meter uncounted;
  ConstantFitter fitter(regression, {setup.rows, setup.seed}, uncounted);
  const Linearization& linear = fitter.linearize({setup.guide, setup.noise});
  const auto column = [&](const double* values) {
    return Column<double>(values, values + linear.rows);
  };
  const double squares = dense::dot(linear.residuals.data(), linear.residuals.data(), linear.rows);
  if (!std::isfinite(squares)) return std::nullopt;

  Wanted wanted{column(linear.value(setup.site)), Column<double>(linear.rows),
                column(linear.sensitivity(setup.site))};
  if (setup.target == Target::smoothed) floor = squares;
  Column<double>& corrected = setup.target == Target::measured ? wanted.values : wanted.corrections;
  for (std::size_t row = 0; row < sample.rows && setup.target != Target::smoothed; ++row) {
    corrected[row] -= linear.residuals[row] / wanted.sensitivity[row];
  }
  const std::size_t first_inside = setup.site + 1 - setup.guide[setup.site].size;
  for (std::size_t node = 0; node < setup.guide.size(); ++node) {
    const bool is_outside = node < first_inside || node > setup.site;
    if (is_outside && setup.guide[node].is_free())
      refitting.push_back(column(linear.sensitivity(node)));
  }
  return wanted;
}

void Design::take_groups(const Problem& problem, const Setup& setup, Wanted& wanted) {
  const auto* rule = problem.rule<UnitConsistency>();
  if (rule == nullptr) return;
  const bool is_whole = setup.guide.empty() || setup.site + 1 == setup.guide.size();
  const auto dimensions =
      is_whole ? rule->target_dimensions() : rule->dimensions_of(subtree(setup.guide, setup.site));
  if (!dimensions) return;
  // A law is short in some groups and long in others, so each episode has its own.
  Random random{setup.seed};
  const int draws = 1 + static_cast<int>(random.below(4));
  auto chosen = DimensionlessGroups::choose(*rule, *problem.objective.regression(), palette.columns,
                                            *dimensions, random, draws);
  if (!chosen || chosen->places().empty()) return;
  groups = std::move(chosen);
  palette.columns = groups->places();
  // The target may as well be a difference, which has no offset.
  if (const auto& unit = rule->units().target; is_whole && unit && random.chance(0.5))
    offset = unit->offset.value_or(0);

  const Column<double> carrier = groups->substitute(sample);
  for (std::size_t row = 0; row < sample.rows; ++row) {
    wanted.values[row] = (wanted.values[row] + offset) / carrier[row];
    wanted.corrections[row] /= carrier[row];
    wanted.sensitivity[row] *= carrier[row];
  }
}

bool Design::transform_target(const Wanted& wanted, const Language& language) {
  const std::size_t rows = padded(sample.rows);
  const Block all{0, sample.rows};
  const auto negatives =
      std::ranges::count_if(wanted.values, [](double value) { return value < 0; });
  if (form.orientation == Orientation::mostly_positive && 2 * negatives > std::ssize(wanted.values))
    sign = -1;
  const auto sign_in = [&](std::size_t row) {
    return form.is_product() ? std::copysign(1.0, wanted.values[row]) : sign;
  };
  Column<double> oriented(rows);
  for (std::size_t row = 0; row < rows; ++row) oriented[row] = sign_in(row) * wanted.values[row];

  Evaluator<double> evaluator(language);
  const double* transformed =
      evaluator.record(form.transform, std::array<const void*, 1>{oriented.data()}, all);
  target.assign(transformed, transformed + rows);
  const double* slope = evaluator.derivatives(By::all_nodes)[0];
  weight.assign(slope, slope + rows);
  const double* returned =
      evaluator.values(form.inverse, std::array<const void*, 1>{target.data()}, all);

  std::size_t used = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const bool returns = std::abs(returned[row] - oriented[row]) <= 1e-6 * std::abs(oriented[row]);
    weight[row] = sign_in(row) * wanted.sensitivity[row] / weight[row];
    target[row] = weight[row] * target[row] + wanted.sensitivity[row] * wanted.corrections[row];
    if (row >= sample.rows || !returns || !std::isfinite(weight[row]) ||
        !std::isfinite(target[row])) {
      weight[row] = target[row] = 0;
      continue;
    }
    ++used;
    if (std::abs(weight[row]) > std::abs(weight[telling_row])) telling_row = row;
  }
  sign = sign_in(telling_row);
  // Noise may push a few rows out of the transform's range.
  return 10 * used >= 7 * sample.rows;
}

void Design::add_free_columns() {
  free_columns.push_back(weight);
  for (const std::uint32_t input : palette.columns) {
    const bool as_logarithm = form.free == FreeColumns::logarithms;
    const ColumnSummary& summary = summaries[input];
    const bool has_logarithm = !summary.has_zero && (form.is_product() || summary.lowest > 0);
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
  std::erase_if(refitting, [&](const Column<double>& column) {
    return 2 * basis.size() >= sample.rows || !basis.add(column.data());
  });
  free_rank = basis.size();
}

}  // namespace lawsmith::projection
