#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "experiment/experiment.hpp"

namespace lawsmith::core {

/// One key's value on its way into an Experiment.
struct Reading {
  const std::string& key;
  Tree& value;  ///< What a reader leaves here is saved in the run folder.
  Experiment& experiment;
  Registry& registry;
};

/// Tells `--set KEY.NAME.PARAMETER` what to do with NAME.
enum class Holds : std::uint8_t {
  value,
  component,   ///< NAME replaces any other.
  components,  ///< NAME must be in the list.
};

struct Key {
  std::string path;
  std::string_view help;  ///< Markdown, for the manual's reference page.
  void (*read)(const Reading&) = nullptr;
  std::string_view kind = {};  ///< Of the components that it names, if it names any.
  Holds holds = Holds::value;
};

/// Every key of an experiment, in the order in which they are read and saved.
std::span<const Key> experiment_keys();
/// The keys that say how to put experiments together. They have no reader.
std::span<const Key> composing_keys();

}  // namespace lawsmith::core
