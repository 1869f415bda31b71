#include "training_set.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "columns.hpp"
#include "lawsmith/work.hpp"

namespace lawsmith::lsrf5 {
namespace {

Input read_input(std::size_t column, const ColumnSummary& summary, const Sample<double>& sample) {
  const Column<double> zeros(padded(sample.rows));
  Input input{column, summary.lowest < 0, summary.has_zero, 0, zeros, zeros, zeros};
  const double* values = sample.input(column);
  double count = 0;
  for (std::size_t row = 0; row < sample.rows; ++row) {
    if (values[row] == 0) continue;
    input.log[row] = std::log(std::abs(values[row]));
    input.sign[row] = std::copysign(1.0, values[row]);
    input.nonzero[row] = 1;
    input.centre += (input.log[row] - input.centre) / ++count;
  }
  add_multiple(input.nonzero.data(), -input.centre, input.log.data(), zeros.size());
  return input;
}

/// Divides by the largest size, and returns it.
double shrink_to_one(Column<double>& column) {
  const double largest =
      std::abs(std::ranges::max(column, {}, [](double v) { return std::abs(v); }));
  if (largest == 0) return 1;
  for (double& value : column) value /= largest;
  return largest;
}

}  // namespace

TrainingSet::TrainingSet(const Lesson& lesson, Noise noise, Meter& meter)
    : lesson_(lesson),
      meter_(meter),
      exponential_(lesson.regression
                       .language()[lesson.regression.language().find(Role::exponential).value()]) {
  Sample<double> sample = lesson.regression.sample<double>(lesson.rows);
  rows_ = sample.rows;
  read_target(sample, noise);
  if (lesson.groups) divide_target(lesson.groups->substitute(sample));
  scale_target();
  read_inputs(sample);
}

void TrainingSet::read_inputs(const Sample<double>& sample) {
  const auto& groups = lesson_.groups;
  std::vector<std::uint32_t> columns(sample.inputs.size());
  std::iota(columns.begin(), columns.end(), 0);
  for (const std::size_t column : groups ? groups->places() : columns) {
    const std::span<const double> values(sample.input(column), rows_);
    const auto is_same = [&](const Input& earlier) {
      return std::equal(values.begin(), values.end(), sample.input(earlier.column));
    };
    const bool varies = std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
    // A group may overflow where its inputs do not.
    const bool is_finite = std::ranges::all_of(values, [](double v) { return std::isfinite(v); });
    if (varies && is_finite && std::ranges::none_of(inputs_, is_same)) {
      inputs_.push_back(read_input(
          column, groups ? groups->summary(column) : lesson_.regression.input_summary(column),
          sample));
    }
  }
}

void TrainingSet::read_target(const Sample<double>& sample, Noise noise) {
  const ColumnSummary& summary = lesson_.regression.target_summary();
  const std::size_t size = padded(rows_);
  weight_.assign(sample.residual_scale, sample.residual_scale + size);
  target_.assign(sample.target, sample.target + size);
  shrink_to_one(weight_);
  if (noise == Noise::relative) {
    // Where the target passes through zero, a few rows would otherwise take all the weight.
    const double least = summary.lowest <= 0 && summary.highest >= 0 ? 0.5 : 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      weight_[row] /= std::hypot(target_[row] / summary.typical, least);
    }
    shrink_to_one(weight_);
  }
}

void TrainingSet::divide_target(const Column<double>& carrier) {
  for (std::size_t row = 0; row < target_.size(); ++row) {
    const double quotient = (target_[row] + lesson_.offset) / carrier[row];
    const bool tells = std::isfinite(quotient) && std::isfinite(carrier[row]);
    target_[row] = tells ? quotient : 0;
    weight_[row] *= tells ? std::abs(carrier[row]) : 0;
  }
  shrink_to_one(weight_);
}

void TrainingSet::scale_target() {
  const std::size_t size = padded(rows_);
  normalise(weight_.data(), size);

  dense::multiply(target_.data(), weight_.data(), target_.data(), size);
  unit_ = shrink_to_one(target_);
  Column<double> centred = target_;
  centre(centred.data());
  const double spread = std::sqrt(squared_length(centred.data(), size));
  if (spread > 0) {
    dense::scale(target_.data(), 1 / spread, target_.data(), size);
    unit_ *= spread;
  }
  error_floor_ = 1e-28 * std::max(1.0, squared_length(target_.data(), size));
}

void TrainingSet::evaluate(const Term& term, double* result) const {
  const std::size_t size = padded_rows();
  std::fill_n(result, size, 0.0);
  for (const Factor& factor : term.factors) {
    add_multiple(inputs_[factor.input].log.data(), factor.exponent, result, size);
  }
  const Operand exponent{result, ~std::size_t{0}};
  exponential_.precise.value(&exponent, result, size, exponential_.context.get());
  for (const Factor& factor : term.factors) {
    const Input& input = inputs_[factor.input];
    if (factor.odd || input.has_zero) {
      dense::multiply(result, (factor.odd ? input.sign : input.nonzero).data(), result, size);
    }
  }
  dense::multiply(result, weight_.data(), result, size);
  count(0, 8 + term.factors.size());
}

double TrainingSet::centre(double* column) const {
  return remove_component(weight_.data(), column, padded_rows());
}

double TrainingSet::misfit(double error) const {
  return 0.5 * static_cast<double>(rows_) * std::log(error + error_floor_);
}

double TrainingSet::parameter_price() const {
  return 0.5 * std::log(static_cast<double>(rows_ * (1 + inputs_.size())));
}

void TrainingSet::count(std::uint64_t evaluations, std::size_t passes) const {
  // Columns are short, so calls and bookkeeping cost more than the arithmetic itself.
  constexpr double overhead = 2.5;
  meter_.count(evaluations,
               overhead * pass_work<double>(padded_rows()) * static_cast<double>(passes));
}

}  // namespace lawsmith::lsrf5
