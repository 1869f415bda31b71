#pragma once

#include <span>

#include "dynamics/dynamics.hpp"
#include "lawsmith/selector.hpp"
#include "run/target.hpp"

namespace lawsmith::core {

/// Turns what the searches found into a result: it describes and validates each front, and chooses
/// a row of it.
struct Conclusion {
  /// Takes one search for each target. A plugin's failure does not throw: it is in the result.
  [[nodiscard]] Result of(std::vector<SearchResult> found) const;

  const Toolkit& toolkit;
  const Result& outline;
  std::span<const Target> targets;
  const Selector& selector;
  const std::optional<Dataset>& held_out;
  const std::optional<Dynamics>& dynamics;
};

}  // namespace lawsmith::core
