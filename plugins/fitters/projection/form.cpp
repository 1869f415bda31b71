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
  std::vector<Form> forms = {{log_y, exp_y, 10, FreeColumns::logarithms, Orientation::by_row},
                             {y, y, 6},
                             {y, y, 0.5, FreeColumns::inputs},
                             {log_y, exp_y, 1.5, FreeColumns::none, Orientation::by_row}};
  if (language.allows(arithmetic.logarithm)) forms.push_back({y, y, 1.2, FreeColumns::logarithms});
  if (has_division) forms.push_back({power(-1, 1), power(-1, 1), 2});
  if (has_roots)
    forms.push_back(
        {power(2, 1), power(1, 2), 2.5, FreeColumns::none, Orientation::mostly_positive});
  if (has_roots && has_division) {
    forms.push_back(
        {power(-2, 1), power(-1, 2), 1, FreeColumns::none, Orientation::mostly_positive});
  }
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
