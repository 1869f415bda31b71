#include <fmt/core.h>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "cli/saved_run.hpp"
#include "cli/sweeping.hpp"
#include "cli/terminal.hpp"
#include "report/run_report.hpp"

namespace lawsmith::cli {
namespace {

int report(const Arguments& arguments) {
  const core::RunFolder folder(arguments.operands[0]);
  if (folder.is_sweep()) return report_sweep(folder.path(), arguments);
  const core::Result result = folder.load();
  const auto targets = asked_targets(result, arguments);
  const core::Registry registry = load_registry(arguments);
  const core::Evidence evidence = core::gather_evidence(folder, result, arguments.value("data"),
                                                        arguments.installation, registry);
  const std::string file = arguments.value("out").value_or(folder.path() / "report.html");
  const std::size_t only_listed =
      core::write_run_report(file, {result, evidence, registry}, targets);

  if (!evidence.sample) print_notes({"the fit is not plotted: " + evidence.why_no_sample});
  if (only_listed > 0) {
    print_notes({fmt::format("to stay small, the page only lists {}. --target makes room.",
                             core::counted(only_listed, "formula"))});
  }
  print_line(file);
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          {"RUN"},
          "Write a page that shows a run, or compares those of a sweep",
          "Writes RUN/report.html, which works offline, and prints its path. The page holds a "
          "sample of the data.\n\nExample: lawsmith report runs/welds",
          {{"out", "FILE", "write the page here instead"},
           {"data", "FILE", "the run's table, for a folder without a sample of its rows"},
           target_flag(),
           plugin_flag()},
          report};
}

}  // namespace lawsmith::cli
