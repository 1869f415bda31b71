#include <fmt/core.h>

#include <cmath>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "experiment/values.hpp"
#include "run/model.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::cli {
namespace {

std::string header_cell(const std::string& name) {
  std::string cell = core::printable(name);
  // A spreadsheet would run these as a formula, in quotes or not.
  if (core::trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", core::join(core::split(cell, '"'), "\"\""));
}

std::optional<std::size_t> asked_row(const Arguments& arguments) {
  const auto text = arguments.value("row");
  if (!text) return std::nullopt;
  return core::read_integer(core::Tree::scalar(*text), "--row", at_least(0));
}

int predict(const Arguments& arguments) {
  const core::Result result = core::RunFolder(arguments.operands[0]).load();
  const core::TargetResult& target = result.targets.front();
  const core::Model model(result, target, asked_row(arguments), load_registry(arguments));
  const core::Table table = core::read_table(arguments.operands[1]);
  const core::Prediction prediction = model.predict(table);
  print_notes(table.notes);

  print_line(header_cell(target.name));
  for (const double value : prediction.values) {
    // The sign of a NaN means nothing, and `-nan` trips other readers.
    fmt::print("{}\n", std::isnan(value) ? std::abs(value) : value);
  }
  const auto note = [&](std::size_t rows, std::string_view what) {
    if (rows == 0) return;
    print_notes(
        {fmt::format("{} of {} {}", rows, core::counted(prediction.values.size(), "row"), what)});
  };
  note(prediction.rows_outside, "outside the training ranges");
  note(prediction.rows_undefined, "without a prediction: a value is missing or out of the domain");
  return 0;
}

}  // namespace

Command predict_command() {
  return {
      "predict",
      {"RUN", "DATA"},
      "Evaluate a run's formula on a table",
      "Prints CSV: a header, then a line for each row of DATA. Columns are matched by name.\n\n"
      "Example: lawsmith predict runs/welds new.csv > depths.csv",
      {{"row", "K", "use row K of the front, from 0, instead of the chosen one"}, plugin_flag()},
      predict};
}

}  // namespace lawsmith::cli
