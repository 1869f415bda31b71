#pragma once

#include <memory>

#include "lawsmith/fitter.hpp"
#include "options.hpp"

namespace lawsmith::evolutionary {

/// The options and the context must outlive it.
std::unique_ptr<Task> make_island(const Options& options, TaskContext& context);

}  // namespace lawsmith::evolutionary
