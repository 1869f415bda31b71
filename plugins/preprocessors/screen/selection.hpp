#pragma once

#include <optional>

#include "rows.hpp"

namespace lawsmith::preprocessing {

/// The inputs that the target depends on, and `spare` or more runners-up. Nothing if the data do
/// not show clearly that the others can go.
std::optional<Indices> inputs_that_matter(const TrainingData& data, std::size_t spare);

}  // namespace lawsmith::preprocessing
