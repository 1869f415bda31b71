#pragma once

#include <string_view>

#include "lawsmith/unit.hpp"

namespace lawsmith::udunits {

/// Splits a unit into powers of names, and has UDUNITS read each name. Given the whole text,
/// UDUNITS would forget the user's symbols, and would take `m^0.5` for m^0 times 5. Throws
/// InputError.
Unit read_unit(std::string_view text);

}  // namespace lawsmith::udunits
