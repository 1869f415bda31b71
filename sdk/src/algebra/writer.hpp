#pragma once

#include <optional>
#include <vector>

#include "algebra/algebra.hpp"
#include "algebra/drafts.hpp"

namespace lawsmith::algebra {

/// Writes forms out as formulas of allowed operators.
class Writer {
 public:
  Writer(Algebra& algebra, const Complexity& complexity);

  enum class Layout : std::uint8_t {
    cheapest,  ///< Searches the form's variants, with effort in proportion to its size.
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

  Signed best(Ref form);
  Signed direct(Ref form);
  Signed call(Ref form);
  Signed sum(Parts parts);
  Draft add_up(std::span<const Signed> items, bool negated);
  Signed term(const Number& coefficient, Parts parts);
  void place(Fraction& fraction, const Part& factor);
  Signed with_coefficient(const Fraction& fraction, const Number& coefficient, int pi_power);
  Signed join(const Fraction& fraction, std::optional<Signed> above, std::optional<Signed> below);
  Signed power(Ref base, Ref exponent);

  Algebra& algebra_;
  Store& store_;
  Drafts drafts_;
  std::vector<std::optional<Signed>> written_;  ///< By Form::serial.
  std::size_t variants_left_ = 0;
  int variant_depth_ = 0;
  Layout layout_ = Layout::cheapest;
};

}  // namespace lawsmith::algebra
