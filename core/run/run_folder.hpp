#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "experiment/experiment.hpp"
#include "run/result.hpp"

namespace lawsmith::core {

/// The folder that keeps one run.
class RunFolder {
 public:
  /// Claims `path`, or a new folder under ./runs, and saves the experiment there.
  /// Throws InputError if the folder holds a run already, or cannot be written.
  static RunFolder create(const std::optional<std::filesystem::path>& path,
                          const Experiment& experiment);
  explicit RunFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void save(const Result& result) const;
  /// Loads no plugin. Throws InputError if there is no result that this release can read.
  [[nodiscard]] Result load() const;

 private:
  std::filesystem::path path_;
};

}  // namespace lawsmith::core
