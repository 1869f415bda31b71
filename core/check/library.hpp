#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiment/experiment.hpp"

namespace lawsmith::check {

/// The names of the trials that a component passed, and a line for each of the others.
struct Report {
  std::vector<std::string> passed;
  std::vector<std::string> failed;
  std::vector<std::string> skipped;
};

/// What a loaded library offers, or the libraries directly in a folder.
std::vector<const core::Registered*> components_in(const std::filesystem::path& path,
                                                   const core::Registry& registry);

/// Tries one component. The experiment gives the other parts of a search, the seed, each trial's
/// time, and the component's own settings if it names it.
Report check_component(const core::Registered& component, const core::Experiment& experiment,
                       const core::Registry& registry);

}  // namespace lawsmith::check
