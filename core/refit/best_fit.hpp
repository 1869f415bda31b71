#pragma once

#include <cstdint>

#include "refit/start_drawer.hpp"

namespace lawsmith::core {

/// Fits the constants on all rows. With a start for each, it finds the minimum that those lead to;
/// otherwise it tries many values for the others. The loss is invalid if no start was defined.
TiedFit best_fit(const TiedFormula& formula, const Regression& regression,
                 const PartialValues& starts, std::uint64_t seed, Meter& meter);

}  // namespace lawsmith::core
