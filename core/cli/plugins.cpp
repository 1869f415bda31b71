#include <fmt/core.h>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "cli/reference.hpp"
#include "cli/terminal.hpp"
#include "experiment/values.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::cli {
namespace {

void list_all(const core::Registry& registry) {
  std::filesystem::path library;
  for (const core::Registered& component : registry.components()) {
    if (component.library != library) {
      if (!library.empty()) print_line("");
      library = component.library;
      print_line(library.string());
    }
    print_line(
        fmt::format("  {:<16} {:<20} {}", kind_of(component), component.name, component.help));
  }
}

void describe(const core::Registered& component) {
  print_line(fmt::format("{} ({}): {}", component.name, kind_of(component), component.help));
  print_line("From " + component.library.string());
  for (const Parameter& parameter : component.parameters) {
    print_line("");
    print_line(fmt::format("  {}: {}  ({})", parameter.name,
                           on_one_line(core::to_tree(parameter.fallback)),
                           core::describe_values(parameter)));
    print_line("      " + parameter.help);
  }
}

int plugins(const Arguments& arguments) {
  const core::Registry registry = load_registry(arguments);
  if (arguments.has("reference")) {
    if (!arguments.operands.empty()) throw InputError("--reference takes no NAME.");
    print_reference(core::Document(arguments.installation), registry);
    return 0;
  }
  if (arguments.operands.empty()) {
    list_all(registry);
    return 0;
  }
  const std::string& name = arguments.operands[0];
  std::vector<std::string> others;
  for (const core::Registered& component : registry.components()) {
    if (component.name == name) {
      describe(component);
    } else {
      others.push_back(component.name);
    }
  }
  if (others.size() < registry.components().size()) return 0;
  throw InputError(
      fmt::format("nothing is called {}.{}", core::in_quotes(name), did_you_mean(name, others)));
}

}  // namespace

Command plugins_command() {
  return {"plugins",
          {"[NAME]"},
          "List what is loaded and from where, or one component's parameters",
          "Plugins come from the installation, LAWSMITH_PLUGIN_PATH and --plugin.",
          {plugin_flag(), {"reference", "", "print every key and component, in Markdown"}},
          plugins};
}

}  // namespace lawsmith::cli
