#pragma once

#include <optional>

#include "run/result.hpp"
#include "run/toolkit.hpp"

namespace lawsmith::core {

/// The rows that the experiment's `validation` names, if any. A share is taken out of `data`.
/// Throws InputError if they could not all be predicted.
std::optional<Dataset> hold_out(Dataset& data, const Toolkit& toolkit,
                                std::vector<std::string>& notes);

/// Gives each row of one target's front its loss and R2 on the held-out rows. It evaluates the
/// row's text, as `predict` does.
void validate(TargetResult& target, std::size_t index, const Dataset& held_out,
              const Result& outline, const Toolkit& toolkit);

}  // namespace lawsmith::core
