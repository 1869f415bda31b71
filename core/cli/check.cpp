#include "cli/flags.hpp"
#include "cli/searching.hpp"
#include "cli/terminal.hpp"
#include "run/run.hpp"

namespace lawsmith::cli {
namespace {

int check(const Arguments& arguments) {
  const std::string& file = arguments.operands[0];
  core::Document document(arguments.installation);
  document.merge_file(file);
  apply_flags(arguments, document);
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

}  // namespace

Command check_command() {
  return {"check",
          {"EXPERIMENT"},
          "Check an experiment and its table without searching",
          "It loads the experiment's plugins, as `run` would, and writes nothing.",
          experiment_flags(),
          check};
}

}  // namespace lawsmith::cli
