#include "cli/searching.hpp"

namespace lawsmith::cli {
namespace {

int fit(const Arguments& arguments, const core::Ranks& ranks) {
  core::Document document(arguments.installation);
  if (const auto config = arguments.value("config")) document.merge_file(*config);
  document.set("data.file", core::Tree::scalar(arguments.operands[0]));
  return search_and_show(std::move(document), arguments, ranks);
}

}  // namespace

Command fit_command() {
  std::vector<Flag> flags = search_flags();
  flags.insert(flags.begin(), {"config", "FILE", "take settings from this experiment file"});
  return {"fit",
          {"DATA"},
          "Find a formula for a column of a table",
          "DATA is a CSV or text table, or - for standard input. Every other numeric column is an\n"
          "input. The best formula of each size is shown, and the chosen one is marked with *.\n\n"
          "Example: lawsmith fit welds.csv --target depth --time 10",
          flags,
          [](const Arguments& arguments) { return on_every_rank(arguments, fit); }};
}

}  // namespace lawsmith::cli
