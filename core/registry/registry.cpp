#include "registry/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/loss.hpp"
#include "registry/library.hpp"

namespace lawsmith::core {
namespace {

/// Sorted, so that messages and listings do not depend on the file system.
std::set<fs::path> libraries_in(const fs::path& folder) {
  std::set<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".so" && entry.is_regular_file()) files.insert(entry.path());
  }
  return files;
}

}  // namespace

bool is_per_value_type(std::string_view kind) {
  return kind == Operator::kind || kind == Loss::kind;
}

Registry::Registry(const Installation& installation) {
  // A library stays loaded, so the bundled ones need to describe themselves only once.
  static std::map<fs::path, Registry> bundled;
  static std::mutex mutex;
  if (const std::scoped_lock lock(mutex); bundled.contains(installation.prefix)) {
    *this = bundled.at(installation.prefix);
  } else {
    load_path(installation.plugins(), true);
    bundled.emplace(installation.prefix, *this);
  }

  const char* search_path = std::getenv("LAWSMITH_PLUGIN_PATH");
  try {
    for (const std::string& path : split(search_path == nullptr ? "" : search_path, ':')) {
      if (!path.empty()) load_path(path);
    }
  } catch (const InputError& error) {
    throw InputError(std::string("LAWSMITH_PLUGIN_PATH: ") + error.what());
  }
}

void Registry::load(const fs::path& path) {
  if (!load_path(path)) {
    throw InputError("the folder " + path.string() + " holds no plugin library. Is it built?");
  }
}

bool Registry::load_path(const fs::path& path, bool bundled) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) throw InputError(fmt::format("cannot load {}: {}", path.string(), error.message()));
  if (fs::is_directory(real)) {
    bool found = false;
    for (const fs::path& file : libraries_in(real)) found |= load_file(file, bundled);
    for (const auto& kind : fs::directory_iterator(real / "on_demand", error)) {
      if (!kind.is_directory()) continue;
      for (const fs::path& file : libraries_in(kind)) {
        waiting_.push_back({file, bundled});
        found = true;
      }
    }
    return found;
  }
  if (load_file(real, bundled)) return true;
  throw InputError(real.string() +
                   " is a library but no Lawsmith plugin: its source lacks LAWSMITH_PLUGIN.");
}

bool Registry::load_file(const fs::path& file, bool bundled) const {
  const PluginEntry* entry = load_library(file);
  if (entry == nullptr) return false;
  if (!loaded_.insert(entry).second) return true;

  Plugin plugin;
  try {
    entry->describe(plugin);
  } catch (...) {
    throw InputError(
        fmt::format("the plugin {} failed while loading: {}", file.string(), current_error()));
  }
  for (const Component& component : plugin.components()) {
    const auto first = std::ranges::find_if(components_, [&](const Registered& other) {
      return other.name == component.name && other.kind == component.kind &&
             other.value_type == component.value_type;
    });
    if (first != components_.end()) {
      throw InputError(fmt::format("the {} name {} is taken twice, by {} and by {}. Rename one.",
                                   component.kind, in_quotes(component.name),
                                   first->library.string(), file.string()));
    }
    components_.push_back({component, file, bundled});
  }
  return true;
}

bool Registry::offers(const Component& component, std::string_view kind) const {
  return component.kind == kind &&
         (!is_per_value_type(kind) || component.value_type == value_type_);
}

void Registry::wake(const Waiting& library) const {
  const auto is_it = [&](const Registered& other) {
    return other.kind == library.kind() && other.name == library.name();
  };
  if (std::ranges::none_of(components_, is_it)) load_file(library.file, library.bundled);
}

const std::deque<Registered>& Registry::components() const {
  for (const Waiting& library : waiting_) wake(library);
  return components_;
}

const Registered* Registry::find(std::string_view kind, std::string_view name) const {
  for (const Waiting& library : waiting_) {
    if (library.file.native().find(name) == std::string::npos) continue;  // Quicker than the rest.
    if (library.kind() == kind && library.name() == name) wake(library);
  }
  const auto found = std::ranges::find_if(components_, [&](const Registered& component) {
    return component.name == name && offers(component, kind);
  });
  return found == components_.end() ? nullptr : &*found;
}

std::vector<std::string> Registry::names(std::string_view kind) const {
  std::vector<std::string> found;
  found.reserve(components_.size());
  for (const Registered& component : components_) {
    if (offers(component, kind)) found.push_back(component.name);
  }
  for (const Waiting& library : waiting_) {
    if (library.kind() == kind && std::ranges::count(found, library.name()) == 0)
      found.push_back(library.name());
  }
  return found;
}

std::vector<Operator> Registry::operators() const {
  for (const Waiting& library : waiting_) {
    if (library.kind() == Operator::kind) wake(library);
  }
  std::vector<Operator> found;
  found.reserve(components_.size());
  for (const Registered& component : components_) {
    if (!offers(component, Operator::kind)) continue;
    found.push_back(*std::static_pointer_cast<const Operator>(component.make({})));
  }
  return found;
}

}  // namespace lawsmith::core
