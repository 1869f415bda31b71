#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "experiment/experiment.hpp"
#include "run/checkpoint.hpp"
#include "run/result.hpp"
#include "run/row_sample.hpp"

namespace lawsmith::core {

/// The file that marks a folder as a sweep's, which holds run folders.
inline constexpr const char* manifest_name = "sweep-manifest.yaml";

/// Reads the folder that keeps one run. It loads no plugin.
class RunFolder {
 public:
  explicit RunFolder(fs::path path) : path_(std::move(path)) {}

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool has_result() const;
  [[nodiscard]] bool is_sweep() const;
  [[nodiscard]] fs::path checkpoint_file() const;
  /// These throw InputError if there is none that this release can read.
  [[nodiscard]] Result load() const;
  [[nodiscard]] fs::path experiment_file() const;
  /// Nothing if the result is missing or damaged. A newer format is still refused.
  [[nodiscard]] std::optional<Result> load_if_whole() const;
  /// If there is no such file, it has what the result gives, or else nothing.
  [[nodiscard]] Checkpoint load_checkpoint() const;
  /// Nothing if the folder has none. Throws InputError if it is damaged.
  [[nodiscard]] std::optional<RowSample> load_sample() const;

 private:
  fs::path path_;
};

/// The sole right to write to a run folder, until this object or its process ends.
class RunWriter {
 public:
  /// Takes `path`, or a new folder under ./runs. Throws InputError if it holds a run already, or
  /// cannot be written.
  static RunWriter create(const std::optional<fs::path>& path, const fs::path& table);
  /// Throws InputError if another process has the folder, or it cannot be written.
  static RunWriter reopen(const RunFolder& folder);

  [[nodiscard]] const fs::path& path() const { return path_; }
  /// Call it before the search. Throws InputError if the files cannot be written.
  void begin(const Experiment& experiment, Checkpoint checkpoint);
  /// The same from the experiment's table and its text.
  void begin(const fs::path& table, std::string_view experiment, Checkpoint checkpoint);
  /// A nearly full disk is no reason to give up the run, so this one fails silently.
  void keep(const RowSample& sample);
  /// These throw std::system_error, and then leave the old file as it was.
  void save(Checkpoint checkpoint);
  void save(const Result& result);

 private:
  RunWriter(fs::path path, Descriptor lock) : path_(std::move(path)), lock_(std::move(lock)) {}
  void write(const char* name, std::string_view text);

  fs::path path_;
  Descriptor lock_;
  std::string table_;  // From the folder.
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  Durability durability_ = Durability::process_death;
};

}  // namespace lawsmith::core
