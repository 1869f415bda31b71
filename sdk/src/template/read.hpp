#pragma once

#include "lawsmith/template.hpp"

namespace lawsmith {

/// Returns the outline, and adds its parts in the order of their first uses. Throws InputError.
Expression read_template(std::string_view text, const Language& language,
                         std::vector<Template::Part>& parts);

}  // namespace lawsmith
