#include "form.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/evaluator.hpp"
#include "piece.hpp"

namespace lawsmith::projection {
namespace {

/// Whether the inverse gives back nearly all targets. Noise may push a few out of range.
bool is_reversible(const Form& form, const Sample<double>& sample, const Language& language) {
  Column<double> targets(sample.target, sample.target + padded(sample.rows));
  for (double& target : targets) target *= form.sign;
  const std::array<const void*, 1> inputs = {targets.data()};
  Expression there_and_back;
  splice(form.inverse, 0, form.transform, there_and_back);
  const std::vector<double> returned = evaluate(there_and_back, language, inputs, sample.rows);
  std::size_t same = 0;
  for (std::size_t row = 0; row < sample.rows; ++row) {
    same += std::abs(returned[row] - targets[row]) <= 1e-6 * std::abs(targets[row]) ? 1 : 0;
  }
  return 10 * same >= 8 * sample.rows;
}

}  // namespace

std::vector<Form> suitable_forms(const Regression& regression) {
  const Language& language = regression.language();
  const Arithmetic arithmetic(language);
  const Expression y{variable(0)};
  const auto applied = [&](OperatorId id) { return operation(id, {y}); };
  const auto power = [&](int numerator, int denominator) {
    return arithmetic.raised(y, exact_number(numerator, denominator));
  };
  const bool has_powers = language.allows(arithmetic.power);
  const bool has_division = has_powers || language.allows(arithmetic.quotient);
  const bool has_roots = has_powers || language.find_allowed_power(0.5);

  const Expression log_y = applied(arithmetic.logarithm);
  std::vector<Form> forms = {{log_y, {}, FreeColumns::logarithms, true, 1, 10},
                             {y, y, FreeColumns::none, false, 1, 5},
                             {y, y, FreeColumns::inputs, false, 1, 0.5},
                             {log_y, {}, FreeColumns::none, true, 1, 1}};
  if (language.allows(arithmetic.logarithm))
    forms.push_back({y, y, FreeColumns::logarithms, false, 1, 1.2});

  const Sample<double> sample = regression.sample<double>(128);
  const ColumnSummary& target = regression.target_summary();
  const double usual_sign = target.highest < -target.lowest ? -1 : 1;
  const auto offer = [&](Expression transform, Expression inverse, double sign, double weight) {
    Form form{std::move(transform), std::move(inverse), FreeColumns::none, false, sign, weight};
    if (is_reversible(form, sample, language)) forms.push_back(std::move(form));
  };
  if (has_division) offer(power(-1, 1), power(-1, 1), 1, 1.5);
  if (has_roots) offer(power(2, 1), power(1, 2), usual_sign, 2);
  if (has_roots && has_division) offer(power(-2, 1), power(-1, 2), usual_sign, 0.5);
  // Any allowed function that a known one undoes may be the law's outermost.
  for (OperatorId id = 0; id < language.known().size(); ++id) {
    const auto outer = language.find(language[id].facts.undoes);
    if (!outer || !language.allows(*outer) || language[*outer].role == Role::exponential ||
        language[*outer].role == Role::fixed_power)
      continue;
    offer(applied(id), applied(*outer), 1, 1);
  }
  return forms;
}

}  // namespace lawsmith::projection
