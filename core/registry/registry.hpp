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

/// Whether each value type has its own components of this kind.
bool is_per_value_type(std::string_view kind);

/// Every component, of every kind. A name is unique within its kind and value type.
/// A library at `on_demand/KIND/NAME.so` in a folder of plugins is loaded when that component is
/// first asked for, so one thread at a time may use a Registry.
class Registry {
 public:
  /// Loads the bundled plugins and those on LAWSMITH_PLUGIN_PATH.
  explicit Registry(const Installation& installation);

  /// Loads a library, or the plugins directly in a folder. Throws InputError if there is none.
  void load(const std::filesystem::path& path);

  /// From now on, the operators and losses that are found are those of this value type.
  void use_value_type(std::string name) { value_type_ = std::move(name); }
  [[nodiscard]] const std::string& value_type() const { return value_type_; }

  /// References to these stay valid as more are loaded.
  [[nodiscard]] const std::deque<Registered>& components() const;
  /// Those of them that have been loaded so far.
  [[nodiscard]] const std::deque<Registered>& loaded() const { return components_; }
  [[nodiscard]] const Registered* find(std::string_view kind, std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names(std::string_view kind) const;
  [[nodiscard]] std::vector<Operator> operators() const;

 private:
  struct Waiting {
    std::filesystem::path file;
    bool bundled;

    [[nodiscard]] std::string kind() const { return file.parent_path().filename(); }
    [[nodiscard]] std::string name() const { return file.stem(); }
  };

  /// These two return whether they found a plugin.
  bool load_path(const std::filesystem::path& path, bool bundled = false);
  bool load_file(const std::filesystem::path& file, bool bundled) const;
  /// One that was loaded under the same name, such as a cluster's own build, takes its place.
  void wake(const Waiting& library) const;
  [[nodiscard]] bool offers(const Component& component, std::string_view kind) const;

  std::string value_type_{real_values};
  std::vector<Waiting> waiting_;
  mutable std::deque<Registered> components_;
  mutable std::set<const PluginEntry*> loaded_;
};

}  // namespace lawsmith::core
