#pragma once

#include <string>

namespace lawsmith::python {

/// The host's advice names flags of the command. This names what Python has in their place.
std::string advice_for_python(std::string message);

}  // namespace lawsmith::python
