#include "cli/searching.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "cli/progress.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "run/run.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::cli {
namespace {

core::Result search_with_progress(const core::Run& run, const std::atomic<bool>& interrupted) {
  Progress progress(run.problem(), run.experiment().budget);
  return run.search(&interrupted, std::ref(progress));
}

void show(const core::Result& result, const Arguments& arguments) {
  if (arguments.has("json")) {
    fmt::print("{}", core::to_json(result));
  } else {
    print_result(result);
  }
}

}  // namespace

std::vector<Flag> search_flags() {
  std::vector<Flag> flags = experiment_flags();
  flags.push_back({"out", "DIR", "save the run here; by default in a new folder under ./runs"});
  flags.push_back({"json", "", "print result.json instead of the table"});
  return flags;
}

std::string describe_task(const core::Result& outline) {
  const core::TargetResult& target = outline.targets.front();
  return fmt::format("{} from {}, on {}", core::in_quotes(target.name),
                     core::counted(target.inputs.size(), "input"),
                     core::counted(outline.rows, "row"));
}

int search_and_show(core::Document document, const Arguments& arguments) {
  const std::atomic<bool>& interrupted = catch_interruptions();
  apply_flags(arguments, document);
  core::Registry registry(arguments.installation);
  const core::Experiment experiment = core::read_experiment(document, registry);
  const core::Run run(experiment, core::read_table(experiment), registry);
  const auto folder = core::RunFolder::create(arguments.value("out"), run.experiment());
  print_status("Fitting " + describe_task(run.outline()));
  print_notes(run.outline().notes);

  const core::Result result = search_with_progress(run, interrupted);
  // Saving comes first, since a closed pipe ends the process.
  try {
    folder.save(result);
  } catch (...) {
    show(result, arguments);
    throw;
  }
  show(result, arguments);
  print_notes({result.notes.begin() + std::ssize(run.outline().notes), result.notes.end()});
  print_status(fmt::format("Stopped ({}) after {:.3g} s and {}. Saved in {}", result.stopped,
                           result.seconds, core::counted(result.evaluations, "evaluation"),
                           folder.path().string()));
  if (!result.failure.empty()) throw std::runtime_error(result.failure);
  return interruption_status();
}

}  // namespace lawsmith::cli
