#pragma once

#include <cstdint>
#include <span>
#include <string>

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
  void (*read)(const Reading&);
  Holds holds = Holds::value;
};

/// Every key of an experiment, in the order in which they are read and saved.
std::span<const Key> experiment_keys();

}  // namespace lawsmith::core
