#pragma once

#include <sstream>

#include "support/workspace.hpp"

namespace lawsmith::test {

inline std::string example(const std::string& path) {
  return LAWSMITH_SOURCE_DIR "/examples/" + path;
}

inline std::string built_plugin(const std::string& name) {
  return LAWSMITH_BUILD_DIR "/tests/objectives/libraries/" + name + ".so";
}

/// Copies an example of a plugin into the workspace, with its library where a build would put it.
inline void set_up_plugin_example(const Workspace& workspace, const std::string& name) {
  std::filesystem::copy(example("plugins/" + name), workspace.path());
  std::filesystem::create_directory(workspace / "build");
  std::filesystem::copy(built_plugin(name), workspace / "build");
}

/// The lines after the header.
inline Words body_of(const std::string& csv) {
  std::istringstream text(csv);
  Words lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return {lines.begin() + 1, lines.end()};
}

}  // namespace lawsmith::test
