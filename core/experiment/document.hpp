#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/installation.hpp"
#include "experiment/tree.hpp"

namespace lawsmith::core {

/// An experiment as written: a value for each key, such as `budget.seconds`. What is set later
/// replaces what was set earlier. Unknown keys are refused here, and values in `read_experiment`.
class Document {
 public:
  /// Starts from the default experiment.
  explicit Document(const Installation& installation);

  void merge_file(const std::filesystem::path& file);
  /// Sets a key, a section, or a part of a key's value: `fitters.NAME.PARAMETER`.
  void set(const std::string& path, Tree value);
  /// Does `set` for the text `path=value`, where the value is YAML.
  void set_from_text(const std::string& assignment, const Place& place);
  /// Adds to the list under a key.
  void append(const std::string& key, Tree item);
  void erase(const std::string& key) { values_.erase(key); }

  [[nodiscard]] const Tree* find(const std::string& key) const;
  [[nodiscard]] std::string to_yaml() const;

 private:
  void merge_file(const std::filesystem::path& file, bool is_default);
  void merge(const std::string& path, Tree value, const Place& named_at);

  std::map<std::string, Tree> values_;
};

}  // namespace lawsmith::core
