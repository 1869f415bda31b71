// Which of the components that an experiment lists a run really uses. The experiment is changed to
// say so, and what is passed over gets a note.
#pragma once

#include <span>

#include "lawsmith/selector.hpp"
#include "run/target.hpp"

namespace lawsmith::core {

/// The fitters that suit every target. One that the user asked for and that does not is an error.
std::vector<NamedFitter> suitable_fitters(Experiment& experiment, std::span<const Target> targets,
                                          std::vector<std::string>& notes);

/// The first selector that suits every target. It becomes `experiment.selectors[0]`.
std::shared_ptr<const Selector> suitable_selector(Experiment& experiment,
                                                  std::span<const Target> targets,
                                                  bool has_validation,
                                                  std::vector<std::string>& notes);

/// The components of the experiment that are not bundled.
std::vector<PluginUse> plugins_of(const Experiment& experiment, const Registry& registry);

}  // namespace lawsmith::core
