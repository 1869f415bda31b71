#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "lawsmith/problem.hpp"
#include "lawsmith/regression.hpp"

namespace lawsmith {

struct TidyOptions {
  /// The noise to fit under at first. The other kind takes over if it explains the data better.
  Noise noise = Noise::additive;
  int largest_denominator = 10;
  bool force_fractions = false;   ///< Round every exponent, even where the data object.
  bool unusual_exponents = true;  ///< Also try fractions such as 5/7.
  bool prune = true;              ///< Also try to remove whole parts.
  bool on_all_rows = true;  ///< If false, the result's constants and length are for the sample.
  /// Give up after the first fit if no rounding could bring the description below this.
  double worth_below = std::numeric_limits<double>::infinity();
};

struct Tidied {
  Expression formula;
  double description = 0;  ///< In nats, comparable with Assessment::description.
  Noise noise = Noise::additive;
};

/// The rewrites that the data must confirm. It fits a formula's constants under the user's loss,
/// rounds them to integers, small fractions or multiples of pi (the best determined first, and
/// refitting the rest), drops what does not matter, and simplifies. Description length decides
/// each step. One thread's workspace.
class Tidier {
 public:
  /// The objective must be a Regression. The rewrites are decided on at most `rows` rows, and the
  /// constants of the result are fitted on all.
  Tidier(const Problem& problem, Meter& meter, std::size_t rows = 1024);
  Tidier(Tidier&&) noexcept;
  ~Tidier();

  /// `formula` may use any known operator. Returns nothing if it is undefined on some row, is not
  /// worth it, has over 128 free constants, or cannot be brought within the allowed operators and
  /// the constraints.
  std::optional<Tidied> tidy(ExpressionView formula, const TidyOptions& options = {});

 private:
  class Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace lawsmith
