#pragma once

#include <string>

#include "experiment/experiment.hpp"
#include "lawsmith/language.hpp"
#include "run/result.hpp"

namespace lawsmith::core {

/// Stands for the code that a search's state depends on: the program, the SDK, the bundled plugins
/// and those that the run uses, the instruction set, and the numbering of operators.
std::string build_tag(const Result& outline, const Language& language, const Registry& registry);

/// Stands for the settings that it depends on: all but the budget, the threads and the paths.
std::string settings_tag(Document document);

}  // namespace lawsmith::core
