#pragma once

#include <string>
#include <vector>

#include "lawsmith/language.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/simplifier.hpp"

namespace lawsmith::test {

/// How many random formulas a property meets. LAWSMITH_FORMULA_CASES asks for a longer run, in
/// which about one formula in 50,000 differs only by rounding, at a jump or at the edge of its
/// domain.
std::size_t formula_cases();

/// Sets of allowed operators, from a few up to all the bundled ones.
const std::vector<std::vector<std::string>>& operator_sets();

/// A formula of about `size` nodes. It repeats its own parts, so that rewrites have work to do.
Expression random_formula(const Language& language, std::span<const Operator> operators,
                          std::size_t size, Random& random);

/// A formula's values on a few random rows, which include zeros and small integers.
class Reference {
 public:
  Reference(ExpressionView formula, const Language& language, std::span<const Sign> signs,
            Random& random);

  /// The rows where every node is finite, and rounding errors do not move the result.
  [[nodiscard]] std::size_t reliable_rows() const { return reliable_.size(); }
  /// Describes a reliable row on which `other` has another value; empty if there is none.
  [[nodiscard]] std::string disagreement(ExpressionView other) const;

 private:
  [[nodiscard]] Column<double> values(ExpressionView formula, double error, Random random) const;

  const Language& language_;
  std::vector<Column<double>> inputs_;
  Column<double> expected_;
  std::vector<std::size_t> reliable_;
};

}  // namespace lawsmith::test
