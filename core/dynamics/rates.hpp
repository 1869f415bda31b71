#pragma once

#include "dynamics/motion.hpp"

namespace lawsmith::core {

/// The table to search. Its targets are the rates `dx/dt`, and the states among its inputs are
/// smoothed. It has only rows whose rates are well determined and have errors of their own.
/// Throws InputError, naming the line, for a rate that the loss cannot take.
Dataset rates_of(const Motion& motion, const Loss& loss, std::vector<std::string>& notes);

}  // namespace lawsmith::core
