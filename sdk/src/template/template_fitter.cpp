#include "template/template_fitter.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/dense.hpp"
#include "lawsmith/work.hpp"
#include "numeric/long_pass.hpp"

namespace lawsmith {

TemplateFitter::TemplateFitter(const Template& form, const Regression& regression,
                               const Sampling& sampling, Meter& meter)
    : form_(form), meter_(meter), cost_(regression, sampling, meter) {}

double TemplateFitter::fit(Expression& formula, Noise noise, const FitOptions& options) {
  auto ties = form_.ties(formula);
  if (!ties) return invalid_loss;
  if (!has_copies(*ties)) return cost_.fit(formula, noise, options);

  ties_ = std::move(*ties);
  std::vector<double> parameters(std::ranges::max(ties_) + 1);
  formula_ = &formula;
  noise_ = noise;
  for (std::size_t next = 0; const Node& node : formula) {
    if (node.is_free()) parameters[ties_[next++]] = node.number();
  }
  const double cost =
      minimizer_.minimize(*this, parameters, {options.steps, options.tolerance}, meter_).cost;
  set_constants(parameters);
  return std::isfinite(cost) ? cost : invalid_loss;
}

void TemplateFitter::set_constants(std::span<const double> parameters) {
  for (std::size_t next = 0; Node & node : *formula_) {
    if (node.is_free()) node = free_number(parameters[ties_[next++]]);
  }
}

void TemplateFitter::expand(std::span<const double> parameters, Expansion& result) {
  set_constants(parameters);
  const std::size_t rows = cost_.sample().rows;
  const std::size_t copies = ties_.size();
  meter_.count(1, 2.3 * evaluation_work<double>(*formula_, form_.language(), rows) + 300 +
                      0.4 * static_cast<double>(copies * (copies + 5)) * pass_work<double>(rows));

  const std::size_t n = parameters.size();
  const double share = 1 / static_cast<double>(rows);
  result.reset(n);
  untied_.reset(copies);
  const bool defined = for_each_block(rows, [&](Block block) {
    result.cost += share * cost_.record(*formula_, noise_, block);
    if (!std::isfinite(result.cost) || must_abandon(block, meter_)) return false;
    const auto columns = cost_.derivatives(By::free_constants);
    dense::add_gram<double>(columns, padded(block.count), untied_.curvature.data());
    dense::dots<double>(columns, cost_.residuals(), padded(block.count), untied_.gradient.data());
    for (std::size_t i = 0; i < copies; ++i)
      result.gradient[ties_[i]] += share * untied_.gradient[i];
    return true;
  });
  if (!defined) result.cost = invalid_loss;
  for (std::size_t i = 0; i < copies; ++i) {
    for (std::size_t j = 0; j < copies; ++j)
      result.curvature[ties_[i] * n + ties_[j]] += share * untied_.curvature[i * copies + j];
  }
}

}  // namespace lawsmith
