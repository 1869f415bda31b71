#include <fmt/core.h>

#include "base/strings.hpp"
#include "check/library.hpp"
#include "cli/flags.hpp"
#include "cli/searching.hpp"
#include "cli/sweeping.hpp"
#include "cli/terminal.hpp"
#include "lawsmith/error.hpp"
#include "run/run.hpp"

namespace lawsmith::cli {
namespace {

void print_report(const core::Registered& component, const check::Report& report) {
  const std::string title = component.kind + ' ' + component.name;
  if (!report.failed.empty()) {
    print_line("FAILED  " + title);
  } else if (report.passed.size() <= 1) {
    print_line("skipped " + title);
  } else {
    print_line(fmt::format("ok      {}: {}", title, core::join(report.passed)));
  }
  for (const std::string& line : report.failed) print_line("          " + line);
  for (const std::string& line : report.skipped) print_line("          not tried: " + line);
}

int check_library(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  core::Registry registry(arguments.installation);
  registry.load(path);
  core::Document document(arguments.installation);
  apply_flags(arguments, document);
  const core::Experiment experiment = core::read_experiment(document, registry);
  const auto components = check::components_in(path, registry);
  if (components.empty()) throw InputError(path + " loads, but adds no component.");

  std::size_t failed = 0;
  for (const core::Registered* component : components) {
    const check::Report report = check::check_component(*component, experiment, registry);
    print_report(*component, report);
    if (!report.failed.empty()) ++failed;
  }
  print_line(
      fmt::format("{} of {} failed.", failed, core::counted(components.size(), "component")));
  return failed == 0 ? 0 : 1;
}

int check_experiment(const Arguments& arguments) {
  const std::string& file = arguments.operands[0];
  core::Document document(arguments.installation);
  document.merge_file(file);
  apply_flags(arguments, document);
  if (is_sweep(document)) return check_sweep(document, arguments);
  core::Registry registry(arguments.installation);
  const core::Experiment experiment = core::read_experiment(document, registry);
  if (experiment.data.file.empty()) {
    print_notes(experiment.notes);
    print_line(file +
               " is valid for `fit --config`. It has no data.file, so no table was checked.");
    return 0;
  }
  const core::Run run(experiment, core::read_table(experiment), registry);
  print_notes(run.outline().notes);
  print_line(file + " is valid: it fits " + describe_task(run.outline()));
  return 0;
}

int check_either(const Arguments& arguments) {
  const std::filesystem::path path = arguments.operands[0];
  std::error_code unreadable;
  const bool is_library = path.extension() == ".so" || is_directory(path, unreadable);
  return is_library ? check_library(arguments) : check_experiment(arguments);
}

}  // namespace

Command check_command() {
  return {"check",
          {"PATH"},
          "Check an experiment without searching, or try a plugin library",
          "For an experiment, it loads the plugins and the table, as `run` would, and writes "
          "nothing.\nFor a library (a .so file, or a folder of them), it tries each component "
          "against its contract.\n--time then limits each trial, --seed picks the inputs, and "
          "--set gives a component settings.",
          experiment_flags(),
          check_either};
}

}  // namespace lawsmith::cli
