#pragma once

#include "dynamics/motion.hpp"

namespace lawsmith::core {

struct Rates {
  Dataset table;
  std::vector<double> errors;  ///< For each target, about the highest RMSE of its true law.
};

/// The table to search. Its targets are the rates `dx/dt`, and the states among its inputs are
/// smoothed. It has only rows whose rates are well determined and have errors of their own.
/// Throws InputError, naming the line, for a rate that the loss cannot take.
Rates rates_of(const Motion& motion, const Loss& loss, std::vector<std::string>& notes);

}  // namespace lawsmith::core
