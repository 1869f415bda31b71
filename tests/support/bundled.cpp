#include "support/bundled.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

namespace lawsmith::test {
namespace {

constexpr std::string_view plugin_folder = LAWSMITH_BUILD_DIR "/lib/lawsmith/plugins";

void load_into(Plugin& plugin, const std::filesystem::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW);
  if (library == nullptr) throw std::runtime_error("cannot load " + file.string());
  static_cast<const PluginEntry*>(dlsym(library, "lawsmith_plugin"))->describe(plugin);
}

}  // namespace

const std::vector<Component>& bundled_components() {
  static const std::vector<Component> all = [] {
    Plugin plugin;
    for (const auto& file : std::filesystem::directory_iterator(plugin_folder)) {
      if (!file.is_directory()) load_into(plugin, file.path());
    }
    std::vector<Component> components = plugin.components();
    std::erase_if(components, [](const Component& each) { return each.value_type != real_values; });
    return components;
  }();
  return all;
}

std::shared_ptr<const void> make_bundled(std::string_view kind, const std::string& name,
                                         const std::map<std::string, Setting>& settings) {
  Plugin on_demand;
  const auto file = std::filesystem::path(plugin_folder) / "on_demand" / kind / (name + ".so");
  const bool waits = std::filesystem::exists(file);
  if (waits) load_into(on_demand, file);
  for (const Component& component : waits ? on_demand.components() : bundled_components()) {
    if (component.kind != kind || component.name != name) continue;
    Settings filled(component.parameters);
    for (const auto& [key, value] : settings) filled.set(key, value);
    return component.make(filled);
  }
  throw std::runtime_error("no bundled component is called " + name);
}

std::vector<Operator> bundled_operators() {
  std::vector<Operator> operators;
  for (const Component& component : bundled_components()) {
    if (component.kind == Operator::kind) operators.push_back(*bundled<Operator>(component.name));
  }
  return operators;
}

Language make_language(std::vector<std::string> variables,
                       const std::vector<std::string>& allowed) {
  return {bundled_operators(), allowed, std::move(variables)};
}

}  // namespace lawsmith::test
