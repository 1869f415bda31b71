#pragma once

#include "knowledge/categories/category_objective.hpp"

namespace lawsmith::core {

/// Runs a fitter's task on one guide after another, each an ordinary problem with a front of its
/// own. What gains there goes to the host, whose leader in turn gives a better guide.
std::unique_ptr<Task> guided_task(const CategoryObjective& objective, const Toolkit& toolkit,
                                  const Fitter& fitter, TaskContext& host);

}  // namespace lawsmith::core
