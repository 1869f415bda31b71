#include "units/equations.hpp"

#include <limits>

namespace lawsmith::units {
namespace {

constexpr double varies = std::numeric_limits<double>::quiet_NaN();

double exponent_of(const Operator& record, const Language& language) {
  if (record.role == Role::fixed_power) return record.facts.exponent;
  // What undoes a power is a root.
  const auto undone = language.find(record.facts.undoes);
  const bool is_root = undone && language[*undone].role == Role::fixed_power;
  return is_root ? 1 / language[*undone].facts.exponent : 0;
}

}  // namespace

Actions::Actions(const Language& operators) : language(operators) {
  for (OperatorId id = 0; id < language.known().size(); ++id) {
    const Operator& record = language[id];
    exponents.push_back(exponent_of(record, language));
    Expression& body = bodies.emplace_back();
    if (!record.definition) continue;
    for (std::size_t i = 0; i < record.arity; ++i) body.push_back(variable(i));
    push_operation(body, id, record.arity);
    body = expand(body, language);
  }
}

bool Equations::pose(ExpressionView formula, const Actions& actions, const Axes& axes,
                     Carriers carriers) {
  actions_ = &actions;
  axes_ = &axes;
  unknown_columns_.clear();
  for (const Node& node : formula) {
    if (node.is_variable() && !axes.inputs[node.index] &&
        std::ranges::count(unknown_columns_, node.index) == 0)
      unknown_columns_.push_back(node.index);
  }
  constants_ = carriers == Carriers::none ? 0 : count_free_constants(formula);
  unknowns_ = constants_ + unknown_columns_.size();
  known_at_ = unknowns_ + (carriers == Carriers::any_node ? formula.size() : 0);
  width_ = known_at_ + axes.count;
  is_solvable_ = true;
  operands_.clear();
  left_over_.clear();
  echelon_.reset(unknowns_, width_);

  std::size_t constant = 0;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    if (node.is_operation()) {
      apply(node);
    } else if (node.is_variable()) {
      push_input(node.index);
    } else if (node.is_free() && constants_ > 0) {
      push({node.number()})[constant++] = 1;
    } else {
      push_constant(node);
      operands_.back().is_shift = carriers == Carriers::none;
    }
    if (carriers == Carriers::any_node) row(operands_.size() - 1)[unknowns_ + i] = 1;
  }
  return is_solvable_;
}

bool Equations::pose_for_target(ExpressionView formula, const Actions& actions, const Axes& axes,
                                Carriers carriers) {
  pose(formula, actions, axes, carriers);
  if (!axes.target) return is_solvable_;
  std::ranges::copy(*axes.target, push({varies}).subspan(known_at_).begin());
  if (!shifts(0, 1)) make_alike(0, 1);
  return is_solvable_;
}

std::optional<Vector> Equations::unit_of_constant(std::size_t which) const {
  Vector unit(width_);
  unit[which] = 1;
  return solved(std::move(unit));
}

std::optional<Vector> Equations::unit_of_formula() const {
  return solved({rows_.data(), rows_.data() + width_});
}

std::optional<Vector> Equations::solved(Vector unit) const {
  echelon_.reduce(unit);
  if (!are_negligible(std::span(unit).subspan(constants_, unknown_columns_.size())))
    return std::nullopt;
  return Vector(unit.data() + known_at_, unit.data() + width_);
}

std::span<double> Equations::push(Operand operand) {
  operands_.push_back(operand);
  // The spare entry lets a row of no width have an address.
  if (rows_.size() <= operands_.size() * width_) rows_.resize(operands_.size() * width_ + 1);
  const std::span<double> unit = row(operands_.size() - 1);
  std::ranges::fill(unit, 0);
  return unit;
}

void Equations::push_input(std::size_t column) {
  const std::span<double> unit = push({varies});
  if (const auto& known = axes_->inputs[column]) {
    std::ranges::copy(*known, unit.subspan(known_at_).begin());
  } else {
    const auto place = std::ranges::find(unknown_columns_, column) - unknown_columns_.begin();
    unit[constants_ + static_cast<std::size_t>(place)] = 1;
  }
}

void Equations::push_constant(const Node& node) {
  push({.value = node.number(), .is_zero = node.is_exact() && node.number() == 0});
}

/// Leaves the result in the place of the first argument.
void Equations::apply(const Node& node) {
  const Operator& record = actions_->language[node.index];
  const std::size_t first = operands_.size() - node.arity;
  if (const double exponent = actions_->exponents[node.index]; exponent != 0) {
    raise(first, exponent);
  } else if (record.definition) {
    apply_definition(actions_->bodies[node.index], first);
  } else if (record.role != Role::none) {
    apply_role(record.role, first);
  } else {
    apply_rule(record.facts.units, first);
  }
  operands_.resize(first + 1);
  operands_[first].is_shift = false;
}

void Equations::apply_definition(ExpressionView body, std::size_t first) {
  for (const Node& node : body) {
    if (node.is_operation()) {
      apply(node);
    } else if (node.is_constant()) {
      push_constant(node);
    } else {
      push({});
      assign(operands_.size() - 1, first + node.index);
    }
  }
  assign(first, operands_.size() - 1);
}

void Equations::apply_role(Role role, std::size_t first) {
  const std::size_t last = operands_.size() - 1;
  Operand& result = operands_[first];
  const double left = result.value;
  const double right = operands_[last].value;
  switch (role) {
    case Role::sum:
    case Role::difference:
      if (shifts(first, last)) {
        assign(first, last);
      } else if (!shifts(last, first)) {
        make_alike(first, last);
      }
      result.value = role == Role::sum ? left + right : left - right;
      return;
    case Role::product:
    case Role::quotient:
      add_multiple(row(last), role == Role::product ? 1 : -1, row(first));
      result.value = role == Role::product ? left * right : left / right;
      result.is_zero |= role == Role::product && operands_[last].is_zero;
      return;
    case Role::power:
      if (!std::isfinite(right)) return apply_rule(UnitRule::pure, first);
      make_pure(last);
      return raise(first, right);
    case Role::negation:
    case Role::absolute_value:
      result.value = role == Role::negation ? -left : std::abs(left);
      return;
    default:
      return apply_rule(UnitRule::pure, first);
  }
}

void Equations::apply_rule(UnitRule rule, std::size_t first) {
  std::size_t next = first + 1;
  if (rule == UnitRule::chooses && next < operands_.size()) assign(first, next++);
  if (rule == UnitRule::pure) make_pure(first);
  for (; next < operands_.size(); ++next) {
    if (rule == UnitRule::pure) {
      make_pure(next);
    } else {
      make_alike(first, next);
    }
  }
  operands_[first].value = varies;
  if (rule == UnitRule::alike || rule == UnitRule::chooses) return;
  operands_[first].is_zero = false;
  std::ranges::fill(row(first), 0);
}

void Equations::raise(std::size_t place, double exponent) {
  for (double& entry : row(place)) entry *= exponent;
  double& value = operands_[place].value;
  if (!std::isnan(value)) value = std::pow(value, exponent);
}

void Equations::assign(std::size_t place, std::size_t from) {
  operands_[place] = operands_[from];
  std::ranges::copy(row(from), row(place).begin());
}

/// Leaves their unit at `place`, and uses up the other.
void Equations::make_alike(std::size_t place, std::size_t other) {
  if (operands_[place].is_zero) return assign(place, other);
  add_multiple(row(place), -1, row(other));
  make_pure(other);
}

/// Uses up its row.
void Equations::make_pure(std::size_t place) {
  if (!operands_[place].is_zero) require_zero(row(place));
}

void Equations::require_zero(std::span<double> equation) {
  if (echelon_.add(equation)) return;
  is_solvable_ = is_solvable_ && are_negligible(equation.subspan(known_at_));
  if (known_at_ > unknowns_)
    left_over_.emplace_back(equation.data() + unknowns_, equation.data() + width_);
}

bool Equations::shifts(std::size_t constant, std::size_t other) {
  if (!operands_[constant].is_shift) return false;
  const std::span<const double> unit = row(other).subspan(known_at_);
  return std::ranges::any_of(axes_->shiftable,
                             [&](const Vector& scale) { return are_equal(scale, unit); });
}

}  // namespace lawsmith::units
