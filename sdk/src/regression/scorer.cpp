#include <algorithm>
#include <cmath>

#include "lawsmith/dense.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/work.hpp"
#include "regression/formula_cost.hpp"

namespace lawsmith {
namespace {

template <class T>
class RegressionScorer final : public Scorer {
 public:
  RegressionScorer(const Regression& regression, const Sampling& sampling, Meter& meter)
      : language_(regression.language()),
        meter_(meter),
        unit_(regression.residual_unit()),
        cost_(regression, sampling, meter),
        can_scale_(regression.loss().traits().quadratic && language_.find_allowed(Role::sum) &&
                   language_.find_allowed(Role::product)) {
    const auto work = [&](const Node& node) {
      return static_cast<std::uint64_t>(
          evaluation_work<T>({&node, 1}, language_, cost_.sample().rows));
    };
    node_work_.push_back(work(variable(0)));
    for (OperatorId id = 0; id < language_.known().size(); ++id) {
      node_work_.push_back(work({.kind = NodeKind::operation, .index = id}));
    }
  }

  double loss(ExpressionView formula) override { return cost_.cost(formula, Noise::additive); }

  [[nodiscard]] bool can_scale() const override { return can_scale_; }

  ScaledLoss scaled_loss(ExpressionView formula) override {
    if (!can_scale_) return {loss(formula)};
    if (direction_.empty()) centre_target();
    const Sample<T>& sample = cost_.sample();
    meter_.count(1, work_of(formula) + 2 * pass_work<T>(sample.rows));

    dense::Moments sums;
    T shift = 0;
    const T* values = nullptr;
    const bool defined = for_each_block(sample.rows, [&](Block block) {
      values = cost_.evaluator().values(formula, sample.inputs, block);
      if (block.first == 0) shift = values[0];
      const auto part = dense::moments(values, shift, &direction_[block.first],
                                       &centred_[block.first], padded(block.count));
      sums.with_weight += part.with_weight;
      sums.with_self += part.with_self;
      sums.with_other += part.with_other;
      return std::isfinite(sums.with_self);
    });
    if (!defined) return {};

    const double mean = shift + sums.with_weight;
    const double variance = sums.with_self - sums.with_weight * sums.with_weight;
    // Variation at the level of rounding errors would be magnified into a fit that is not there.
    if (!(variance > std::pow(100 * epsilon * mean, 2) + 10 * epsilon * sums.with_self)) {
      return {constant_loss_, 0, target_mean_};
    }
    const double slope = sums.with_other / variance;
    ScaledLoss result{constant_loss_ - slope * sums.with_other, slope * slope_unit_};
    result.offset = target_mean_ - result.scale * mean;
    const bool has_cancelled =
        result.loss * variance < 1000 * epsilon * constant_loss_ * sums.with_self;
    if (has_cancelled) result.loss = line_loss(formula, values, result);
    return result;
  }

  ScaledLoss fit(Expression& formula, const FitOptions& options) override {
    if (!options.scaled || !can_scale_) return {cost_.fit(formula, Noise::additive, options)};
    const ScaledLoss start = scaled_loss(formula);
    if (start.loss == invalid_loss || start.scale == 0) return start;

    wrapped_ = formula;
    wrapped_.push_back(free_number(start.scale));
    push_operation(wrapped_, *language_.find(Role::product), 2);
    wrapped_.push_back(free_number(start.offset));
    push_operation(wrapped_, *language_.find(Role::sum), 2);
    const double fitted = cost_.fit(wrapped_, Noise::additive, options);
    if (!(fitted < start.loss)) return start;
    std::copy_n(wrapped_.begin(), formula.size(), formula.begin());
    return {fitted, wrapped_[formula.size()].number(), wrapped_[formula.size() + 2].number()};
  }

 private:
  static constexpr double epsilon = std::numeric_limits<T>::epsilon();

  /// `evaluation_work` from a table: its branches would cost a tenth of a short evaluation.
  [[nodiscard]] double work_of(ExpressionView formula) const {
    std::uint64_t work = 0;
    for (const Node& node : formula) {
      work += node_work_[(node.index + 1) & -static_cast<std::uint32_t>(node.is_operation())];
    }
    return static_cast<double>(work);
  }

  void centre_target() {
    const Sample<T>& sample = cost_.sample();
    const auto rows = static_cast<double>(sample.rows);
    direction_.assign(padded(sample.rows), 0);
    centred_ = direction_;
    double total = 0;
    for (std::size_t row = 0; row < sample.rows; ++row) {
      total += std::pow(sample.residual_scale[row] * unit_, 2);
    }
    for (std::size_t row = 0; row < sample.rows; ++row) {
      const double share = sample.residual_scale[row] * unit_ / std::sqrt(total);
      direction_[row] = static_cast<T>(share);
      target_mean_ += share * share * sample.target[row];
    }
    for (std::size_t row = 0; row < sample.rows; ++row) {
      const double residual =
          sample.residual_scale[row] * (sample.target[row] - target_mean_) / std::sqrt(rows);
      centred_[row] = static_cast<T>(residual);
      constant_loss_ += residual * residual;
    }
    slope_unit_ = unit_ * std::sqrt(rows / total);
  }

  /// `values` are those of the last block.
  double line_loss(ExpressionView formula, const T* values, const ScaledLoss& line) {
    const Sample<T>& sample = cost_.sample();
    double sum = 0;
    for_each_block(sample.rows, [&](Block block) {
      if (sample.rows > block_rows)
        values = cost_.evaluator().values(formula, sample.inputs, block);
      sum += dense::line_error(values, static_cast<T>(line.scale), static_cast<T>(line.offset),
                               sample.target + block.first, sample.residual_scale + block.first,
                               padded(block.count));
      return true;
    });
    return std::isfinite(sum) ? sum / static_cast<double>(sample.rows) : invalid_loss;
  }

  const Language& language_;
  Meter& meter_;
  double unit_;
  FormulaCost<T> cost_;
  bool can_scale_;
  std::vector<std::uint64_t> node_work_;  // A leaf's, then each operator's.
  Expression wrapped_;
  Column<T> direction_;  // The weighted constant column, of length 1.
  Column<T> centred_;    // The residuals of the best constant, whose squares add up to its loss.
  double target_mean_ = 0;
  double constant_loss_ = 0;
  double slope_unit_ = 1;
};

}  // namespace

std::unique_ptr<Scorer> Regression::scorer(const Sampling& sampling, Meter& meter) const {
  if (sampling.screening && fits_single_ && quadratic_ && language_.has_single_precision()) {
    return std::make_unique<RegressionScorer<float>>(*this, sampling, meter);
  }
  return std::make_unique<RegressionScorer<double>>(*this, sampling, meter);
}

}  // namespace lawsmith
