#pragma once

#include <vector>

#include "run/dataset.hpp"

namespace lawsmith::core {

/// Rows of one trajectory in the order of time, with no long gap among them.
using Stretch = std::vector<std::size_t>;

/// Throws InputError, naming the line, for a time that repeats or restarts, a trajectory that is
/// too short, or one that changes its category. Rows that stand alone between gaps are in none.
std::vector<Stretch> stretches_of(const Dataset& data);

}  // namespace lawsmith::core
