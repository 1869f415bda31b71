#pragma once

#include <optional>
#include <vector>

#include "algebra/algebra.hpp"
#include "algebra/drafts.hpp"
#include "algebra/variants.hpp"

namespace lawsmith::algebra {

/// Writes forms out as formulas of allowed operators.
class Writer {
 public:
  Writer(Algebra& algebra, const Complexity& complexity);

  enum class Layout : std::uint8_t {
    natural,   ///< The cheapest of the form's variants that a person would write.
    cheapest,  ///< Also saves nodes by tricks, such as x^-2, x/-2 and a/exp(x).
    as_given,  ///< Keeps the form's sums and products.
  };
  /// Appends the formula, or returns false if the allowed operators cannot express it.
  bool write(Ref form, Layout layout, Expression& formula);

 private:
  /// A product's factors on each side of the fraction bar.
  struct Fraction {
    std::pmr::vector<Signed> above;
    std::pmr::vector<Signed> below;
  };

  [[nodiscard]] Tricks tricks() const {
    return layout_ == Layout::cheapest ? Tricks::accepted : Tricks::refused;
  }
  /// Whether to spend a negation on keeping a minus sign where people put it.
  [[nodiscard]] bool keeps_signs() const {
    return tricks() == Tricks::refused && drafts_.allows(Role::negation);
  }

  Signed best(Ref form);
  Signed direct(Ref form);
  Signed call(Ref form);
  Signed sum(Parts parts);
  Draft add_up(std::span<const Signed> items, bool negated);
  Signed term(const Number& coefficient, Parts parts);
  void place(Fraction& fraction, const Part& factor);
  Signed with_coefficient(const Fraction& fraction, const Number& coefficient, int pi_power);
  Signed divisor(const Number& number, bool times_pi);
  Signed join(const Fraction& fraction, std::optional<Signed> above, std::optional<Signed> below);
  Signed power(Ref base, Ref exponent);

  Algebra& algebra_;
  Store& store_;
  Drafts drafts_;
  std::vector<std::optional<Signed>> written_;  ///< By Form::serial.
  std::size_t variants_left_ = 0;
  int variant_depth_ = 0;
  Layout layout_ = Layout::natural;
};

}  // namespace lawsmith::algebra
