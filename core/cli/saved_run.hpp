// What the commands that open a finished run share.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "run/model.hpp"

namespace lawsmith::cli {

Flag target_flag();
/// Those of --target, or else all.
std::vector<const core::TargetResult*> asked_targets(const core::Result& result,
                                                     const Arguments& arguments);

/// --row, --target and --plugin.
std::vector<Flag> model_flags();
/// One for each target that the flags ask for; by default the chosen formula of every target.
std::vector<core::Model> asked_models(const core::Result& result, const Arguments& arguments);

}  // namespace lawsmith::cli
