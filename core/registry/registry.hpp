#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/installation.hpp"
#include "lawsmith/operator.hpp"
#include "lawsmith/plugin.hpp"

namespace lawsmith::core {

struct Registered : Component {
  std::filesystem::path library;
  bool bundled = false;
};

/// Every loaded component, of every kind. A name is unique within its kind.
class Registry {
 public:
  /// Loads the bundled plugins and those on LAWSMITH_PLUGIN_PATH.
  explicit Registry(const Installation& installation);

  /// Loads a library, or the plugins directly in a folder. Throws InputError if there is none.
  void load(const std::filesystem::path& path);

  /// References to these stay valid as more are loaded.
  [[nodiscard]] const std::deque<Registered>& components() const { return components_; }
  [[nodiscard]] const Registered* find(std::string_view kind, std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names(std::string_view kind) const;
  [[nodiscard]] std::vector<Operator> operators() const;

 private:
  /// These two return whether they found a plugin.
  bool load_path(const std::filesystem::path& path);
  bool load_file(const std::filesystem::path& file);

  std::deque<Registered> components_;
  std::set<const PluginEntry*> loaded_;
};

}  // namespace lawsmith::core
