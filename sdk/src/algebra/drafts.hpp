#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "algebra/number.hpp"
#include "lawsmith/complexity.hpp"

namespace lawsmith::algebra {

/// One way to write something with the allowed operators. By default there is no way.
struct Draft {
  static constexpr std::int64_t impossible = std::int64_t{1} << 60U;

  /// Ranks by complexity, then by nodes, then by how awkward the constants look.
  std::int64_t cost = impossible;
  std::uint32_t piece = 0;
  std::uint32_t nodes = 0;

  [[nodiscard]] bool exists() const { return cost < impossible; }
};

/// The first wins a tie.
inline Draft cheaper(const Draft& a, const Draft& b) { return b.cost < a.cost ? b : a; }

/// Ways to write something and its negative. Keeping both lets a minus sign go where it is
/// cheapest.
struct Signed {
  Draft plus;
  Draft minus;

  [[nodiscard]] Draft either() const { return cheaper(plus, minus); }
  [[nodiscard]] Signed negated_if(bool negated) const {
    return negated ? Signed{minus, plus} : *this;
  }
};

inline Signed cheaper(const Signed& a, const Signed& b) {
  return {cheaper(a.plus, b.plus), cheaper(a.minus, b.minus)};
}

/// Builds and prices drafts. A Complexity measures only whole formulas, so prices are estimates
/// from what each node adds to a small one; they are right for any measure that is a sum over
/// nodes.
class Drafts {
 public:
  Drafts(const Language& language, const Complexity& complexity);

  void clear();
  void append_to(Expression& formula, const Draft& draft) const { emit(formula, draft.piece); }
  [[nodiscard]] bool allows(Role role) const { return id(role).has_value(); }

  Draft variable(std::uint32_t column);
  /// A constant leaf. A `divisor` is the last choice to carry a minus sign.
  Signed constant(const Number& number, bool times_pi = false, bool divisor = false);
  Draft apply(std::optional<OperatorId> id, std::span<const Draft> arguments);
  Draft apply(std::optional<OperatorId> id, const Draft& a) { return apply(id, {&a, 1}); }
  Draft apply(Role role, const Draft& a) { return apply(id(role), a); }
  Draft apply(Role role, const Draft& a, const Draft& b) {
    return apply(id(role), std::array{a, b});
  }

  /// Fills in either sign from the other where negating is cheaper.
  Signed complete(const Signed& drafts);
  Signed multiply(const Signed& a, const Signed& b) { return combine(Role::product, a, b); }
  Signed divide(const Signed& a, const Signed& b);
  Signed invert(const Signed& a);
  Signed power(const Signed& base, const Number& exponent);

 private:
  struct Piece {
    Node node;
    std::uint32_t first_argument;
  };

  [[nodiscard]] std::optional<OperatorId> id(Role role) const {
    return by_role_[static_cast<std::size_t>(role)];
  }
  Draft leaf(const Node& node, std::int64_t cost);
  Draft negate(const Draft& a);
  Signed combine(Role role, const Signed& a, const Signed& b);
  Draft power(const Draft& base, const Number& exponent);
  Draft power_by_steps(const Draft& base, const Number& exponent);
  void emit(Expression& formula, std::uint32_t piece) const;

  const Language& language_;
  std::array<std::optional<OperatorId>, static_cast<std::size_t>(Role::absolute_value) + 1>
      by_role_;
  std::vector<OperatorId> fixed_powers_;
  std::vector<std::int64_t> operator_costs_;
  std::vector<std::int64_t> variable_costs_;
  std::int64_t free_cost_;
  std::int64_t exact_cost_;
  bool power_is_cheap_;

  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> arguments_;
  Draft zero_;
  Signed one_;
};

}  // namespace lawsmith::algebra
