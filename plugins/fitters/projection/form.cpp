#include "form.hpp"

#include "piece.hpp"

namespace lawsmith::projection {

std::vector<Form> forms_for(const Language& language) {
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
  const Expression exp_y = applied(arithmetic.exponential);
  std::vector<Form> forms = {{log_y, exp_y, 10, FreeColumns::logarithms, Orientation::by_row}};
  const auto add_sums = [&](const Expression& transform, const Expression& inverse, double weight,
                            Orientation orientation) {
    forms.push_back({transform, inverse, 0.75 * weight, FreeColumns::none, orientation});
    // With the slopes given, the pieces are judged by their curvature alone.
    forms.push_back({transform, inverse, 0.25 * weight, FreeColumns::inputs, orientation});
  };
  add_sums(y, y, 7, Orientation::as_it_is);
  add_sums(log_y, exp_y, 1.5, Orientation::by_row);
  if (language.allows(arithmetic.logarithm)) forms.push_back({y, y, 1.5, FreeColumns::logarithms});
  if (has_division) add_sums(power(-1, 1), power(-1, 1), 3, Orientation::as_it_is);
  if (has_roots) add_sums(power(2, 1), power(1, 2), 3, Orientation::mostly_positive);
  if (has_roots && has_division)
    add_sums(power(-2, 1), power(-1, 2), 1.5, Orientation::mostly_positive);
  // Any allowed function that a known one undoes may be the law's outermost.
  for (OperatorId id = 0; id < language.known().size(); ++id) {
    const auto outer = language.find(language[id].facts.undoes);
    if (!outer || !language.allows(*outer)) continue;
    const Role role = language[*outer].role;
    if (role == Role::none || role == Role::logarithm)
      forms.push_back({applied(id), applied(*outer), 0.7});
  }
  return forms;
}

}  // namespace lawsmith::projection
