#include "tidy/template_keeper.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/work.hpp"

namespace lawsmith {
namespace {

/// Whether the other constants can make up for any change in this one.
bool is_spare(const Fit& fit, std::size_t which) {
  const std::size_t n = count_free_constants(fit.formula);
  std::vector<double> correlation(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const double scale = std::sqrt(fit.information[i * (n + 1)] * fit.information[j * (n + 1)]);
      correlation[i * n + j] = i == j      ? 1 + 1e-9
                               : scale > 0 ? fit.information[i * n + j] / scale
                                           : 0;
    }
  }
  std::vector<double> inflation(n);
  inflation[which] = 1;
  solve_symmetric(correlation, inflation);
  return inflation[which] > 1e6 || !(fit.information[which * (n + 1)] > 0);
}

/// The value at which a constant drops out of the operation above it.
std::optional<Node> neutral_value(ExpressionView formula, std::size_t node,
                                  const Language& language) {
  const auto above = parent_of(formula, node);
  const Role role = above ? language.role(formula[*above]) : Role::none;
  if (role == Role::sum || role == Role::difference) return exact_number(0);
  if (role == Role::product || role == Role::quotient) return exact_number(1);
  return std::nullopt;
}

}  // namespace

TemplateKeeper::TemplateKeeper(const TemplateRule& rule, const Regression& regression,
                               std::size_t rows, Meter& meter)
    : rule_(rule),
      regression_(regression),
      meter_(meter),
      algebra_(rule, meter),
      rows_(std::min(rows, regression.rows())),
      tied_(rule.form(), regression, {.rows = rows}, meter) {}

bool TemplateKeeper::has_form(ExpressionView formula) const {
  return rule_.form().split(formula, Template::Match::first_use).has_value();
}

Expression TemplateKeeper::restate(const Expression& formula, Noise noise) {
  Expression result = algebra_.restate(formula).value_or(formula);
  if (rule_.form().repeats() && count_free_constants(result) > 0)
    tied_.fit(result, noise, {.steps = 10, .tolerance = 1e-5});
  return result;
}

std::optional<Fit> TemplateKeeper::refit(Expression formula, Noise noise, ConstantFitter& fitter,
                                         int steps) {
  const FitOptions options = fitter.to_a_fraction_of_a_nat(steps);
  if (!rule_.form().repeats()) return fitter.fit(std::move(formula), noise, options);
  if (fitter.sample().rows == rows_) {
    tied_.fit(formula, noise, options);
  } else {
    TemplateFitter(rule_.form(), regression_, {.rows = fitter.sample().rows}, meter_)
        .fit(formula, noise, options);
  }
  return fitter.fit(std::move(formula), noise, {.steps = 0});
}

std::optional<Fit> TemplateKeeper::recast(const Fit& fit, ConstantFitter& fitter) {
  auto formula = algebra_.recast(fit.formula);
  constexpr std::size_t most_constants = 32;
  if (!formula || count_free_constants(*formula) > most_constants) return std::nullopt;
  return refit(std::move(*formula), fit.noise, fitter, 30);
}

void TemplateKeeper::drop_spare_constants(Fit& fit, ConstantFitter& fitter) {
  const Template& form = rule_.form();
  // From the right, so that a common factor ends up in front.
  for (std::size_t which = count_free_constants(fit.formula); which-- > 0 && !meter_.must_stop();) {
    if (which >= count_free_constants(fit.formula) || !is_spare(fit, which)) continue;
    std::size_t node = 0;
    for (std::size_t passed = 0; !fit.formula[node].is_free() || passed++ < which;) ++node;
    const auto neutral = neutral_value(fit.formula, node, form.language());
    if (!neutral) continue;
    Expression smaller = fit.formula;
    smaller[node] = *neutral;
    meter_.count(0, simplification_work(smaller));
    auto restated = algebra_.restate(smaller);
    if (!restated || restated->size() >= fit.formula.size()) continue;
    auto next = refit(std::move(*restated), fit.noise, fitter, 30);
    if (next && next->data_length < fit.data_length + 1) fit = std::move(*next);
  }
}

}  // namespace lawsmith
