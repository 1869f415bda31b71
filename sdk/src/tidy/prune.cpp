#include "tidy/prune.hpp"

#include <algorithm>
#include <numeric>

#include "lawsmith/description.hpp"
#include "lawsmith/work.hpp"

namespace lawsmith {
namespace {

constexpr std::size_t most_prunings = 4;
/// The linear forecast is rough, so a pruning is tried even if it looks this many nats too costly.
constexpr double benefit_of_doubt = 3;

struct Pruning {
  double gain;
  std::size_t root;
  Expression replacement;
};

/// Forecasts what replacing a subtree costs, once the free constants have been refitted.
class Forecast {
 public:
  Forecast(const Fit& fit, ConstantFitter& fitter)
      : fit_(fit),
        fitter_(fitter),
        linear_(fitter.linearize(fit)),
        rows_(std::min(linear_.rows, fitter.sample().rows)),
        change_(linear_.rows) {
    linear_.constants.remove_from(linear_.residuals.data());
  }

  [[nodiscard]] std::size_t constants() const { return linear_.constants.size(); }

  double with_argument(std::size_t root, std::size_t kept) {
    dense::residuals(linear_.value(kept), linear_.value(root), linear_.sensitivity(root),
                     change_.data(), linear_.rows);
    return length_of_change();
  }

  /// Also gives the constant: the subtree's mean, weighted by where it matters.
  double with_constant(std::size_t root, double& constant) {
    const double* sensitivity = linear_.sensitivity(root);
    dense::multiply(sensitivity, linear_.value(root), change_.data(), linear_.rows);
    constant = dense::dot(change_.data(), sensitivity, linear_.rows) /
               dense::dot(sensitivity, sensitivity, linear_.rows);
    if (!std::isfinite(constant)) constant = linear_.value(root)[0];
    dense::scale(change_.data(), -1.0, change_.data(), linear_.rows);
    const std::size_t before = constants();
    linear_.constants.add(sensitivity);
    const double length = length_of_change();
    linear_.constants.truncate(before);
    return length;
  }

 private:
  double length_of_change() {
    const double absorbed = linear_.constants.remove_from(change_.data());
    const double left = dense::dot(change_.data(), change_.data(), linear_.rows);
    if (left <= 1e-20 * absorbed) return 0;
    const double rise =
        left + 2 * dense::dot(change_.data(), linear_.residuals.data(), linear_.rows);
    const double cost = fit_.cost + std::max(0.0, rise) / static_cast<double>(rows_);
    return std::isfinite(rise) ? fitter_.data_length_at(cost, fit_.noise) -
                                     fitter_.data_length_at(fit_.cost, fit_.noise)
                               : invalid_loss;
  }

  const Fit& fit_;
  ConstantFitter& fitter_;
  Linearization& linear_;
  std::size_t rows_;
  Column<double> change_;
};

}  // namespace

std::vector<Expression> likely_prunings(const Fit& fit, bool at_any_cost, ConstantFitter& fitter,
                                        const Language& language, Meter& meter) {
  const ExpressionView formula = fit.formula;
  constexpr double typical_digits = 2;
  const auto length = [&](ExpressionView part) {
    return structure_length(part, language) +
           typical_digits * static_cast<double>(count_free_constants(part));
  };
  Forecast forecast(fit, fitter);
  std::vector<Pruning> prunings;
  const auto consider = [&](std::size_t root, ExpressionView replacement, double saving,
                            double cost) {
    meter.count(0, 300 + 2.0 * static_cast<double>(forecast.constants() + 3) *
                             pass_work<double>(std::min(fitter.sample().rows, std::size_t{1024})));
    if (at_any_cost ? std::isfinite(cost) && replacement.size() < formula[root].size
                    : saving + benefit_of_doubt > cost)
      prunings.push_back({saving - cost, root, {replacement.begin(), replacement.end()}});
  };

  for (std::size_t root = 0; root < formula.size() && !meter.must_stop(); ++root) {
    const ExpressionView part = subtree(formula, root);
    if (std::ranges::none_of(part, &Node::is_variable)) continue;
    const double whole = length(part);
    // The new constant often merges with an old one, so it is not charged for here.
    double constant = 0;
    const double cost = forecast.with_constant(root, constant);
    consider(root, Expression{free_number(constant)}, whole - benefit_of_doubt, cost);
    for (std::size_t i = 0; i < formula[root].arity; ++i) {
      const std::size_t kept = argument(formula, root, i);
      const ExpressionView inner = subtree(formula, kept);
      consider(root, inner, whole - length(inner), forecast.with_argument(root, kept));
    }
  }

  std::ranges::stable_sort(prunings, std::greater{}, &Pruning::gain);
  std::vector<Expression> result(std::min(prunings.size(), most_prunings));
  for (std::size_t i = 0; i < result.size(); ++i) {
    splice(formula, prunings[i].root, prunings[i].replacement, result[i]);
  }
  return result;
}

}  // namespace lawsmith
