#pragma once

#include <string>
#include <vector>

#include "refit/equation.hpp"
#include "refit/refit.hpp"

// The notes of a refit.
namespace lawsmith::core {

/// On keys of the experiment that only a search reads, and names that may be mistakes.
void remark_on_input(const Experiment& experiment, const Equation& equation, const Table& table,
                     std::vector<std::string>& notes);
/// On a fit that is unfinished, or has no errors.
void remark_on_fit(Refit& result, bool ran_out);

}  // namespace lawsmith::core
