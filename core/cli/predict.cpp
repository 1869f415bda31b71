#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/csv.hpp"
#include "base/strings.hpp"
#include "cli/saved_run.hpp"
#include "cli/terminal.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::cli {
namespace {

void append_cell(const core::Model& model, const core::Prediction& prediction, std::size_t row,
                 fmt::memory_buffer& out) {
  if (model.language().is_real()) {
    // The sign of a NaN means nothing, and `-nan` trips other readers.
    const double value = prediction.values[row];
    fmt::format_to(fmt::appender(out), FMT_COMPILE("{}"),
                   std::isnan(value) ? std::abs(value) : value);
    return;
  }
  const std::optional<std::string>& text = prediction.texts[row];
  const bool is_number = model.language().values().real_parts() > 0;
  out.append(!text       ? std::string("nan")
             : is_number ? core::csv_cell(core::printable(*text))
                         : core::csv_text(*text));
}

void print_rows(const std::vector<core::Model>& models,
                const std::vector<core::Prediction>& predictions, std::size_t rows) {
  constexpr std::size_t bytes_per_write = 1U << 16U;
  fmt::memory_buffer out;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < models.size(); ++i) {
      append_cell(models[i], predictions[i], row, out);
      out.push_back(i + 1 < models.size() ? ',' : '\n');
    }
    if (out.size() < bytes_per_write && row + 1 < rows) continue;
    fmt::print("{}", fmt::string_view(out.data(), out.size()));
    out.clear();
  }
}

int predict(const Arguments& arguments) {
  const core::Result result = core::RunFolder(arguments.operands[0]).load();
  const std::vector<core::Model> models = asked_models(result, arguments);
  core::TableOptions options = models[0].table_options();
  options.encoding = arguments.value("encoding").value_or(result.encoding);
  const core::Table table = core::read_table(arguments.operands[1], options);
  std::vector<core::Prediction> predictions;
  std::vector<std::string> header;
  for (const core::Model& model : models) {
    predictions.push_back(model.predict(table));
    header.push_back(core::csv_text(model.target().name));
  }
  print_notes(table.notes);
  print_line(core::join(header, ","));
  print_rows(models, predictions, table.rows());

  for (std::size_t i = 0; i < models.size(); ++i) {
    const std::string whose =
        models.size() > 1 ? fmt::format("for {}, ", core::in_quotes(models[i].target().name)) : "";
    const auto note = [&](std::size_t rows, std::string_view what) {
      if (rows == 0) return;
      print_notes(
          {fmt::format("{}{} of {} {}", whose, rows, core::counted(table.rows(), "row"), what)});
    };
    note(predictions[i].rows_outside, "outside the training ranges");
    note(predictions[i].rows_undefined,
         "without a prediction: a value is missing or out of the domain");
  }
  return 0;
}

}  // namespace

Command predict_command() {
  std::vector<Flag> flags = model_flags();
  flags.push_back({"encoding", "NAME", "the encoding of DATA; by default that of the run's table"});
  return {"predict",
          {"RUN", "DATA"},
          "Evaluate a run's formula on a table",
          "Prints CSV: a header, then a line for each row of DATA, with a column for each "
          "target.\nThe columns of DATA are matched by name.\n\n"
          "Example: lawsmith predict runs/welds new.csv > depths.csv",
          flags,
          predict};
}

}  // namespace lawsmith::cli
