#pragma once

#include "lawsmith/uncertainty.hpp"
#include "run/formulation.hpp"

namespace lawsmith::core {

/// Lists the free constants of a real formula in its row, from left to right, with their errors.
void state_constants(const Formulation& formulation, const Finding& finding, FrontRow& row);

/// Gives each constant its error, and returns the names in each confounded set.
std::vector<NameList> state_errors(const Uncertainty& found,
                                   std::vector<StatedConstant>& constants);

}  // namespace lawsmith::core
