#pragma once

#include <limits>
#include <vector>

#include "lawsmith/expression.hpp"

namespace lawsmith {

/// The experiment's limits on formulas. Problem::admits applies them.
struct Constraints {
  static constexpr int unlimited = std::numeric_limits<int>::max();

  /// At most `most` of `inner` on any path below an `outer`.
  struct Nesting {
    OperatorId outer;
    OperatorId inner;
    int most;
  };
  /// The largest complexity of each argument of an operator.
  struct Arguments {
    OperatorId of;
    std::vector<int> most;
  };

  int max_size = unlimited;  ///< By the run's complexity measure.
  int max_depth = unlimited;
  std::vector<Nesting> nested;
  std::vector<Arguments> arguments;
};

}  // namespace lawsmith
