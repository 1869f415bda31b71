#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "experiment/values.hpp"
#include "run/model.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::cli {
namespace {

std::string quoted_if_needed(const std::string& cell) {
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", core::join(core::split(cell, '"'), "\"\""));
}

std::string text_cell(const std::string& text) {
  std::string cell = core::printable(text);
  // A spreadsheet would run these as a formula, in quotes or not.
  if (core::trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  return quoted_if_needed(cell);
}

/// Prints the predictions of a value type that is not real, and counts the rows that have none.
std::size_t print_values(const std::vector<std::optional<std::string>>& texts,
                         const ValueType& type) {
  for (const auto& text : texts) {
    print_line(!text ? "nan" : type.real_parts() > 0 ? quoted_if_needed(*text) : text_cell(*text));
  }
  return std::ranges::count(texts, std::optional<std::string>());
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
  const bool is_real = model.language().is_real();
  const core::Table table = core::read_table(
      arguments.operands[1], {arguments.value("encoding").value_or(result.encoding),
                              is_real ? core::Cells::drop : core::Cells::keep, core::Rows::every});
  core::Prediction prediction;
  std::vector<std::optional<std::string>> texts;
  if (is_real) {
    prediction = model.predict(table);
  } else {
    texts = model.predict_text(table);
  }
  print_notes(table.notes);

  print_line(text_cell(target.name));
  prediction.rows_undefined += print_values(texts, model.language().values());
  for (const double value : prediction.values) {
    // The sign of a NaN means nothing, and `-nan` trips other readers.
    fmt::print("{}\n", std::isnan(value) ? std::abs(value) : value);
  }
  const auto note = [&](std::size_t rows, std::string_view what) {
    if (rows == 0) return;
    print_notes({fmt::format("{} of {} {}", rows, core::counted(table.rows(), "row"), what)});
  };
  note(prediction.rows_outside, "outside the training ranges");
  note(prediction.rows_undefined, "without a prediction: a value is missing or out of the domain");
  return 0;
}

}  // namespace

Command predict_command() {
  return {"predict",
          {"RUN", "DATA"},
          "Evaluate a run's formula on a table",
          "Prints CSV: a header, then a line for each row of DATA. Columns are matched by name.\n\n"
          "Example: lawsmith predict runs/welds new.csv > depths.csv",
          {{"row", "K", "use row K of the front, from 0, instead of the chosen one"},
           {"encoding", "NAME", "the encoding of DATA; by default that of the run's table"},
           plugin_flag()},
          predict};
}

}  // namespace lawsmith::cli
