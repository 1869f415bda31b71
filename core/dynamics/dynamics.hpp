#pragma once

#include "run/result.hpp"
#include "run/toolkit.hpp"

namespace lawsmith::core {

/// From states over time, the table to search: its targets are the rates `dx/dt`.
/// Throws InputError, naming the line, if the times do not allow that.
Dataset rates_of(const Dataset& states, std::vector<std::string>& notes);

/// Integrates the result's equations, and records how well they follow the trajectories.
void check_by_integrating(Result& result, const Dataset& states, const Toolkit& toolkit);

}  // namespace lawsmith::core
