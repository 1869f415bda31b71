#pragma once

#include "lawsmith/constant_fitter.hpp"
#include "template/template_fitter.hpp"

namespace lawsmith {

/// The Tidier's steps for a formula that has a template's form and must keep it.
class TemplateKeeper {
 public:
  TemplateKeeper(const TemplateRule& rule, const Regression& regression, std::size_t rows,
                 Meter& meter);

  [[nodiscard]] bool has_form(ExpressionView formula) const;
  /// Restates each part. A repeated one follows its first use, and is fitted again.
  Expression restate(const Expression& formula, Noise noise);
  /// Any fit, brought into the form and fitted there.
  std::optional<Fit> recast(const Fit& fit, ConstantFitter& fitter);
  /// Removes factors and terms whose work a constant elsewhere can do, as in (c*a)*(d*b).
  void drop_spare_constants(Fit& fit, ConstantFitter& fitter);
  /// Like ConstantFitter::fit, but the copies of a constant stay equal.
  std::optional<Fit> refit(Expression formula, Noise noise, ConstantFitter& fitter, int steps);

 private:
  const TemplateRule& rule_;
  const Regression& regression_;
  Meter& meter_;
  PartAlgebra algebra_;
  std::size_t rows_;
  TemplateFitter tied_;
};

}  // namespace lawsmith
