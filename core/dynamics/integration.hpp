#pragma once

#include "dynamics/courses.hpp"
#include "run/result.hpp"

namespace lawsmith::core {

class Registry;

/// The simplest row of a state's front whose integral follows that state about as well as any.
/// The target's own choice wins a near tie, and stands if it cannot be integrated.
std::size_t choose_by_integrating(const TargetResult& target, std::size_t state, double rate_error,
                                  const Result& outline, const Courses& courses,
                                  const Registry& registry);

/// Solves the chosen equations together, and records how well they follow the trajectories.
/// A blow-up gets a note.
void check_by_integrating(Result& result, const Courses& courses, const Registry& registry);

}  // namespace lawsmith::core
