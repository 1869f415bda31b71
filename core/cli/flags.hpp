#pragma once

#include <vector>

#include "cli/command.hpp"
#include "experiment/document.hpp"
#include "registry/registry.hpp"

// Flags that several commands share.
namespace lawsmith::cli {

Flag plugin_flag();
/// The installed plugins, and those of `--plugin`.
core::Registry load_registry(const Arguments& arguments);

/// The flags that set keys of an experiment.
std::vector<Flag> experiment_flags();
void apply_flags(const Arguments& arguments, core::Document& document);

}  // namespace lawsmith::cli
