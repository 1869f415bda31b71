#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::cli {
namespace {

namespace fs = std::filesystem;

/// Each folder of the templates is a kind; the files beside them go into every project.
void require_kind(const std::string& kind, const fs::path& templates) {
  std::vector<std::string> kinds;
  for (const auto& entry : fs::directory_iterator(templates)) {
    if (entry.is_directory()) kinds.push_back(entry.path().filename().string());
  }
  std::ranges::sort(kinds);
  if (std::ranges::binary_search(kinds, kind)) return;
  throw InputError(fmt::format("there is no template for {}. The kinds are: {}.",
                               core::in_quotes(kind), core::join(kinds)));
}

/// The name must serve in formulas, YAML, C++ strings and file names alike.
void require_free_name(const std::string& kind, const std::string& name,
                       const core::Registry& registry) {
  constexpr std::size_t longest = 64;
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.size() > longest || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, is_allowed)) {
    throw InputError(fmt::format(
        "{} cannot be a name. Use up to {} ASCII letters, digits and '_', starting with a letter.",
        core::in_quotes(name), longest));
  }
  if (const core::Registered* holder = registry.find(kind, name)) {
    throw InputError(fmt::format("the {} name {} is taken, by {}. Choose another.", kind,
                                 core::in_quotes(name), holder->library.string()));
  }
}

std::string filled_in(std::string text, const std::map<std::string, std::string>& blanks) {
  for (const auto& [blank, value] : blanks) {
    for (auto at = text.find(blank); at != std::string::npos;
         at = text.find(blank, at + value.size())) {
      text.replace(at, blank.size(), value);
    }
  }
  return text;
}

int write_project(const Arguments& arguments) {
  const std::string& kind = arguments.operands[0];
  const std::string& name = arguments.operands[1];
  const fs::path& prefix = arguments.installation.prefix;
  const fs::path templates = prefix / LAWSMITH_TEMPLATE_DIR;
  require_kind(kind, templates);
  require_free_name(kind, name, load_registry(arguments));

  std::error_code error;
  if (!fs::create_directory(name, error)) {
    throw InputError(fmt::format("cannot make the folder {}: {}.", core::in_quotes(name),
                                 error ? error.message() : "it exists already"));
  }
  for (const fs::path& folder : {templates, templates / kind}) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.is_directory()) continue;
      core::write_atomically(
          name / entry.path().filename(),
          filled_in(core::read_file(entry, 1), {{"@NAME@", name}, {"@PREFIX@", prefix.string()}}));
    }
  }
  fmt::print(
      "Wrote the {0} {1} in {1}/plugin.cpp. Next:\n\n"
      "  cd {1}\n"
      "  cmake -S . -B build && cmake --build build\n"
      "  lawsmith check build\n"
      "  lawsmith run experiment.yaml\n",
      kind, name);
  return 0;
}

}  // namespace

Command new_command() {
  return {
      "new",
      {"KIND", "NAME"},
      "Start a plugin of your own",
      "KIND is operator, loss, complexity or fitter. It writes the folder NAME: a CMake project "
      "with\nthe plugin's source, a test, a table and an experiment.",
      {},
      write_project};
}

}  // namespace lawsmith::cli
