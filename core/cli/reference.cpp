#include "cli/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "cli/terminal.hpp"
#include "experiment/keys.hpp"
#include "experiment/values.hpp"
#include "experiment/yaml.hpp"

namespace lawsmith::cli {
namespace {

using Components = std::vector<const core::Registered*>;

/// A plugin's text for a table cell. Only its backticks keep their meaning.
std::string markdown_cell(std::string_view text) {
  constexpr std::string_view markup = "\\*<[";
  std::string cell;
  bool in_code = false;
  for (const char letter : text) {
    if (letter == '`') in_code = !in_code;
    if (letter == '|' || (!in_code && markup.find(letter) != std::string_view::npos)) cell += '\\';
    cell += letter;
  }
  return cell;
}

std::string markdown_code(const std::string& text) { return markdown_cell('`' + text + '`'); }

void print_paragraph(std::string_view text) {
  print_line("");
  print_line(text);
}

void print_cells(const std::vector<std::string>& cells) {
  print_line("| " + core::join(cells, " | ") + " |");
}

void start_table(const std::vector<std::string>& heads) {
  print_line("");
  print_cells(heads);
  print_cells(std::vector<std::string>(heads.size(), "---"));
}

void print_keys(const core::Document& defaults) {
  std::vector<core::Key> keys(core::experiment_keys().begin(), core::experiment_keys().end());
  std::stable_partition(keys.begin(), keys.end(),
                        [](const core::Key& key) { return key.path.starts_with("data."); });
  std::ranges::copy(core::composing_keys(), std::back_inserter(keys));
  print_paragraph("## Keys");
  start_table({"Key", "Default", "Meaning"});
  for (const core::Key& key : keys) {
    const core::Tree* value = defaults.find(key.path);
    print_cells({markdown_code(key.path),
                 value != nullptr ? markdown_code(on_one_line(*value)) : "",
                 std::string(key.help)});
  }
}

void print_parameters(const Component& component) {
  print_paragraph("### " + markdown_code(component.name));
  start_table({"Parameter", "Default", "Takes", "Meaning"});
  for (const Parameter& parameter : component.parameters) {
    print_cells({markdown_code(parameter.name),
                 markdown_code(on_one_line(core::to_tree(parameter.fallback))),
                 markdown_cell(core::describe_values(parameter)), markdown_cell(parameter.help)});
  }
}

void print_kind(const std::string& kind, Components components) {
  // The order of loading depends on the file system.
  std::ranges::stable_sort(components, {},
                           [](const core::Registered* each) { return each->library.filename(); });
  print_paragraph("## Kind: " + kind);
  for (const core::Key& key : core::experiment_keys()) {
    if (key.kind == components.front()->kind)
      print_paragraph(fmt::format("Named under the key {}.", markdown_code(key.path)));
  }
  start_table({"Name", "Meaning"});
  for (const Component* component : components)
    print_cells({markdown_code(component->name), markdown_cell(component->help)});
  for (const Component* component : components) {
    if (!component->parameters.empty()) print_parameters(*component);
  }
}

}  // namespace

std::string kind_of(const Component& component) {
  const bool is_real = component.value_type == real_values;
  return is_real ? component.kind : component.value_type + ' ' + component.kind;
}

std::string on_one_line(const core::Tree& value) {
  return core::join(core::split(core::to_yaml(value), '\n'));
}

void print_reference(const core::Document& defaults, const core::Registry& registry) {
  // Those for real numbers come first.
  std::map<std::pair<bool, std::string>, Components> kinds;
  for (const core::Registered& component : registry.components())
    kinds[{component.value_type != real_values, kind_of(component)}].push_back(&component);

  print_line("# Reference");
  print_paragraph(
      "Every key of an [experiment](experiments.md), and every component with its parameters.");
  print_line("`lawsmith plugins --reference` prints this page from their declarations.");
  print_keys(defaults);
  for (const auto& [kind, components] : kinds) print_kind(kind.second, components);
}

}  // namespace lawsmith::cli
