#pragma once

#include <optional>

#include "dynamics/courses.hpp"
#include "run/toolkit.hpp"

namespace lawsmith::core {

/// What a run keeps of a differential equation, once its targets have become rates.
struct Dynamics {
  /// What is left of a time budget for searching, when integration has had its part.
  [[nodiscard]] double seconds_to_search(double budget) const;

  Courses courses;
  std::vector<double> rate_errors;  ///< For each target, about the highest RMSE of its true law.
  bool chooses = false;  ///< The user named no selector, so integration has the last word.
};

/// Turns the states of `data` into rates. The held-out rows get rates of their own.
/// Throws InputError if either has none.
Dynamics turn_into_rates(Dataset& data, std::optional<Dataset>& held_out, const Toolkit& toolkit,
                         std::vector<std::string>& notes);

}  // namespace lawsmith::core
