#pragma once

#include <string>

#include "lawsmith/unit.hpp"

namespace lawsmith::udunits {

/// What UDUNITS makes of one name, or of a shifted or logarithmic unit, as a Unit of one factor.
/// Throws InputError if it does not know it. Any thread may call it.
Unit look_up(const std::string& text);

}  // namespace lawsmith::udunits
