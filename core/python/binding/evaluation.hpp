#pragma once

#include <span>
#include <string>
#include <vector>

#include "python/binding/columns.hpp"
#include "run/model.hpp"

namespace lawsmith::python {

/// The names of the inputs that the formula uses, in the order of the run's.
std::vector<std::string> used_inputs(const core::Model& model);

/// Evaluates a real formula without categories on a column for each of its `used_inputs`. Unlike
/// Model::predict, it copies a block at a time, which stays in the cache. NaN marks a gap.
void evaluate_into(std::span<double> predictions, const core::Model& model,
                   std::span<const Numbers> columns);

}  // namespace lawsmith::python
