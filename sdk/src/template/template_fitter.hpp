#pragma once

#include "lawsmith/template.hpp"
#include "regression/formula_cost.hpp"

namespace lawsmith {

/// For a result of Template::ties.
inline bool has_copies(const std::vector<std::size_t>& ties) {
  return !ties.empty() && ties.back() + 1 != ties.size();
}

/// Fits the constants of a template's parts, so that all copies of one move together.
class TemplateFitter final : private CostFunction {
 public:
  TemplateFitter(const Template& form, const Regression& regression, const Sampling& sampling,
                 Meter& meter);

  /// Returns the cost, which is infinite if the formula is undefined or lacks the outer form.
  double fit(Expression& formula, Noise noise, const FitOptions& options);

 private:
  void expand(std::span<const double> parameters, Expansion& result) override;
  void set_constants(std::span<const double> parameters);

  const Template& form_;
  Meter& meter_;
  FormulaCost<double> cost_;
  Minimizer minimizer_;
  Expression* formula_ = nullptr;
  Noise noise_ = Noise::additive;
  std::vector<std::size_t> ties_;
  Expansion untied_;
};

}  // namespace lawsmith
