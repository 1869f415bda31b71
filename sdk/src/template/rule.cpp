#include <algorithm>
#include <cmath>

#include "lawsmith/random.hpp"
#include "template/pieces.hpp"
#include "template/template_fitter.hpp"

namespace lawsmith {
namespace {

constexpr std::size_t rough_rows = 256;

Sign sign_of_argument(ExpressionView given, const Template& form, const Sample<double>& rows) {
  if (std::ranges::any_of(given, [&](const Node& node) { return form.part_of(node).has_value(); }))
    return Sign::any;
  const double lowest = std::ranges::min(evaluate(given, form.language(), rows.inputs, rows.rows));
  return lowest > 0 ? Sign::positive : lowest == 0 ? Sign::non_negative : Sign::any;
}

std::vector<std::vector<Sign>> argument_signs(const Template& form, const Regression& regression) {
  std::vector<std::vector<Sign>> signs;
  for (const Template::Part& part : form.parts()) signs.emplace_back(part.arity(), Sign::positive);
  const Sample<double> rows = regression.sample<double>(regression.rows());
  const ExpressionView outline = form.outline();
  for (std::size_t root = 0; root < outline.size(); ++root) {
    const auto part = form.part_of(outline[root]);
    for (std::size_t i = 0; part && i < outline[root].arity; ++i) {
      Sign& sign = signs[*part][i];
      sign = std::min(sign, sign_of_argument(operand(subtree(outline, root), i), form, rows));
    }
  }
  return signs;
}

enum class Shape : std::uint8_t { constant, first_argument, linear };

Expression simple_body(const Template::Part& part, Shape shape) {
  if (shape == Shape::first_argument && part.arity() > 0) return {variable(0)};
  Expression body{free_number(part.start)};
  const auto sum = part.language.find_allowed(Role::sum);
  const auto product = part.language.find_allowed(Role::product);
  for (std::size_t i = 0; shape == Shape::linear && sum && product && i < part.arity(); ++i) {
    body.insert(body.end(), {free_number(0.1), variable(i)});
    push_operation(body, *product, 2);
    push_operation(body, *sum, 2);
  }
  return body;
}

/// A constant is often about as large as a column, or as its reciprocal.
void draw_constants(Bodies& bodies, const std::vector<double>& scales, Random& random) {
  for (Expression& body : bodies) {
    for (Node& node : body) {
      if (!node.is_free()) continue;
      const double size = random.pick(scales) * std::exp(random.normal());
      node = free_number(random.chance(0.75) ? size : -size);
    }
  }
}

std::vector<Expression> simplest_formulas(const Template& form, const Regression& regression) {
  std::vector<double> scales{1, 1, regression.target_summary().typical};
  for (const std::uint32_t column : variables_in(form.outline())) {
    const double typical = regression.input_summary(column).typical;
    scales.insert(scales.end(), {typical, 1 / typical});
  }
  Meter meter;
  TemplateFitter fitter(form, regression, {.rows = rough_rows}, meter);
  Random random{1};
  std::vector<Expression> found;
  for (const Shape shape : {Shape::constant, Shape::first_argument, Shape::linear}) {
    Bodies bodies;
    for (const Template::Part& part : form.parts()) bodies.push_back(simple_body(part, shape));
    Expression best;
    double lowest = invalid_loss;
    constexpr int starts = 16;
    constexpr double most_work = 50e6;
    for (int start = 0; start < starts && (start == 0 || meter.work < most_work); ++start) {
      Expression formula = form.assemble(bodies);
      const double cost = fitter.fit(formula, Noise::additive, {.steps = 20, .tolerance = 1e-4});
      // An earlier start is the more natural one, so it keeps a tie.
      if (cost < invalid_loss && (best.empty() || cost < lowest - 1e-3 * std::abs(lowest))) {
        lowest = cost;
        best = std::move(formula);
      }
      draw_constants(bodies, scales, random);
    }
    if (!best.empty()) found.push_back(std::move(best));
  }
  return found;
}

bool nearly_agree(ExpressionView formula, ExpressionView other, const Regression& regression) {
  const Sample<double> rows = regression.sample<double>(rough_rows);
  const auto values = evaluate(formula, regression.language(), rows.inputs, rows.rows);
  const auto others = evaluate(other, regression.language(), rows.inputs, rows.rows);
  double gap = 0;
  for (std::size_t i = 0; i < rows.rows; ++i) gap += std::abs(values[i] - others[i]);
  const auto [lowest, highest] = std::ranges::minmax(values);
  return gap / static_cast<double>(rows.rows) <= 0.01 * (highest - lowest);
}

}  // namespace

TemplateRule::TemplateRule(std::string_view text, const Regression& regression,
                           const Complexity& complexity)
    : form_(text, regression.language()),
      regression_(regression),
      complexity_(complexity),
      signs_(argument_signs(form_, regression)),
      seeds_(simplest_formulas(form_, regression)) {}

bool TemplateRule::allows(ExpressionView formula) const {
  const auto bodies = form_.split(formula);
  return bodies && std::ranges::all_of(*bodies, [&](const Expression& body) {
           return form_.language().allows(body);
         });
}

std::optional<Expression> TemplateRule::mended(ExpressionView formula) const {
  Meter meter;
  auto result = PartAlgebra(*this, meter).recast(formula);
  if (!result) return std::nullopt;
  TemplateFitter(form_, regression_, {.rows = rough_rows}, meter)
      .fit(*result, Noise::additive, {.steps = 15, .tolerance = 1e-4});
  return nearly_agree(formula, *result, regression_) ? result : std::nullopt;
}

std::optional<Expression> TemplateRule::mended_by(const FormulaRule& other,
                                                  ExpressionView formula) const {
  std::optional<Expression> plain = other.mended(formula);
  auto bodies = form_.split(formula);
  const auto product = form_.language().find_allowed(Role::product);
  if (!plain || !bodies || !product || allows(*plain)) return plain;

  const auto attempt = [&](const Bodies& parts) {
    std::optional<Expression> result = form_.assemble(parts);
    if (!result->empty() && !other.allows(*result)) result = other.mended(*result);
    return result && allows(*result) ? result : std::nullopt;
  };
  // Every part gets a factor, and then gives it up if it can.
  Bodies scaled;
  for (const Expression& body : *bodies) {
    scaled.push_back(body.size() == 1 && body[0].is_constant()
                         ? Expression{free_number(body[0].number())}
                         : operation(*product, {Expression{free_number(1)}, body}));
  }
  std::optional<Expression> best = attempt(scaled);
  for (std::size_t i = scaled.size(); best && i-- > 0;) {
    scaled[i].swap((*bodies)[i]);
    if (auto leaner = attempt(scaled)) {
      best = std::move(leaner);
    } else {
      scaled[i].swap((*bodies)[i]);
    }
  }
  return best;
}

}  // namespace lawsmith
