#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lawsmith/complexity.hpp"
#include "lawsmith/language.hpp"

namespace lawsmith {

/// What is known of an input's values.
enum class Sign : std::uint8_t { any, non_negative, positive };

/// Exact algebra, driven by the roles and facts that operators declare. A result has the value of
/// the original wherever that is defined. One thread's workspace.
class Simplifier {
 public:
  /// `signs`, one for each variable if given, narrow "wherever": they let sqrt(x^2) become x.
  Simplifier(const Language& language, const Complexity& complexity, std::vector<Sign> signs = {});
  Simplifier(Simplifier&&) noexcept;
  ~Simplifier();

  /// The formula as a person would write it. It is never more complex, brings in no operator that
  /// is not allowed, and simplifying it again changes nothing.
  Expression simplify(ExpressionView formula);

  /// Like `simplify`, for a formula that will be shown. It may use any known operator: x^2 becomes
  /// x*x if powers are not allowed. It may grow a little to take its usual form: a^-2 + b becomes
  /// 1/a^2 + b. Returns nothing if the allowed operators cannot express it.
  std::optional<Expression> restate(ExpressionView formula);

  /// Other ways to write an allowed formula, whatever their complexity: multiplied out, with common
  /// factors taken out, over a common denominator. Refitting or pruning them may lead further.
  std::vector<Expression> rearrangements(ExpressionView formula);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace lawsmith
