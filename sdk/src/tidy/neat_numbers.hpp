#pragma once

#include <optional>

#include "lawsmith/description.hpp"
#include "lawsmith/tidier.hpp"

namespace lawsmith {

/// A value that a free constant might really have, such as 3/2, 1/(4*pi) or 0.13.
struct NeatNumber {
  double value = 0;
  Expression spelling;
  double saving = 0;  ///< Nats saved in writing the formula.
  double misfit = 0;  ///< Nats that the data are expected to object.
  double margin = 0;  ///< By how many nats it beats the next choice, which may be to stay free.
};

/// The best neat value for a constant with this estimate and standard error, if it is a gain.
std::optional<NeatNumber> best_neat_number(double estimate, double error, Use use,
                                           const TidyOptions& options, const Language& language);

}  // namespace lawsmith
