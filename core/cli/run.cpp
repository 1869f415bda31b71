#include "cli/searching.hpp"

namespace lawsmith::cli {
namespace {

int run(const Arguments& arguments, const core::Ranks& ranks) {
  core::Document document(arguments.installation);
  document.merge_file(arguments.operands[0]);
  return search_and_show(std::move(document), arguments, ranks);
}

}  // namespace

Command run_command() {
  return {"run",
          {"EXPERIMENT"},
          "Run the search or the sweep that a YAML file describes",
          "Only data.file is required. A flag overrides the file, and the file the defaults.\n\n"
          "Example: lawsmith run welds.yaml --seed 2 --set loss=mae",
          search_flags(),
          [](const Arguments& arguments) { return on_every_rank(arguments, run); }};
}

}  // namespace lawsmith::cli
