#pragma once

#include "run/formulation.hpp"

namespace lawsmith::core {

/// Lists the free constants of a real formula in its row, from left to right.
void state_constants(const Formulation& formulation, const Finding& finding, FrontRow& row);

}  // namespace lawsmith::core
