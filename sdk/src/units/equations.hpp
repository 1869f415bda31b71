#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lawsmith/language.hpp"
#include "units/echelon.hpp"

namespace lawsmith::units {

/// A unit as the exponents of some independent units, so that products become sums.
using Vector = std::vector<double>;

/// The units of a table's columns, on one set of axes.
struct Axes {
  std::size_t count = 0;
  std::vector<std::optional<Vector>> inputs;
  std::optional<Vector> target;
  std::vector<Vector> shiftable;  ///< A constant that is added to one of these has its unit.
};

/// How each operator of a language acts on units, beyond what its record says.
struct Actions {
  explicit Actions(const Language& operators);

  const Language& language;
  std::vector<Expression> bodies;  ///< In primitives; empty for a primitive.
  Vector exponents;                ///< For a fixed power or a root; otherwise 0.
};

/// What may have a unit that is to be solved for, beside a column without one.
enum class Carriers : std::uint8_t {
  none,
  free_constants,
  any_node,  ///< Each node also gets a factor of unknown unit, its slack.
};

/// The linear equations that make one formula consistent. A row holds the coefficients of the free
/// constants' units, the unknown columns' and the slacks, and last a known unit. It keeps its
/// memory from one formula to the next.
class Equations {
 public:
  /// Returns whether they can be solved without slack. It does not look at the target.
  bool pose(ExpressionView formula, const Actions& actions, const Axes& axes, Carriers carriers);
  /// The same, with the formula's unit required to be the target's.
  bool pose_for_target(ExpressionView formula, const Actions& actions, const Axes& axes,
                       Carriers carriers);

  /// These are nothing if they depend on a column without a unit. Of constants whose units are
  /// fixed only together, the last are taken as pure numbers.
  [[nodiscard]] std::optional<Vector> unit_of_constant(std::size_t which) const;
  [[nodiscard]] std::optional<Vector> unit_of_formula() const;

  /// With Carriers::any_node, the rows that only slack could satisfy, from the first slack on.
  [[nodiscard]] const std::vector<Vector>& left_over() const { return left_over_; }

 private:
  /// What is known of a subtree, beside its row.
  struct Operand {
    double value;           ///< NaN unless it is plain arithmetic on constants.
    bool is_zero = false;   ///< Then any unit will do.
    bool is_shift = false;  ///< It is a lone constant.
  };

  std::span<double> row(std::size_t place) { return {&rows_[place * width_], width_}; }
  std::span<double> push(Operand operand);
  void push_input(std::size_t column);
  void push_constant(const Node& node);
  void apply(const Node& node);
  void apply_definition(ExpressionView body, std::size_t first);
  void apply_role(Role role, std::size_t first);
  void apply_rule(UnitRule rule, std::size_t first);
  void raise(std::size_t place, double exponent);
  void assign(std::size_t place, std::size_t from);
  void make_alike(std::size_t place, std::size_t other);
  void make_pure(std::size_t place);
  void require_zero(std::span<double> equation);
  [[nodiscard]] bool shifts(std::size_t constant, std::size_t other);
  [[nodiscard]] std::optional<Vector> solved(Vector unit) const;

  const Actions* actions_ = nullptr;
  const Axes* axes_ = nullptr;
  std::vector<std::size_t> unknown_columns_;
  std::size_t constants_ = 0;
  std::size_t unknowns_ = 0;
  std::size_t known_at_ = 0;
  std::size_t width_ = 0;
  bool is_solvable_ = true;

  std::vector<Operand> operands_;
  Vector rows_;  // One for each operand.
  Echelon echelon_;
  std::vector<Vector> left_over_;
};

}  // namespace lawsmith::units
