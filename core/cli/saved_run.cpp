#include "cli/saved_run.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "experiment/values.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::cli {

Flag target_flag() {
  return {"target", "NAME", "only this one of the run's targets; may be repeated", true};
}

std::vector<const core::TargetResult*> asked_targets(const core::Result& result,
                                                     const Arguments& arguments) {
  core::Table header;
  std::vector<const core::TargetResult*> targets;
  for (const core::TargetResult& target : result.targets) {
    header.columns.push_back({target.name});
    if (!arguments.has("target")) targets.push_back(&target);
  }
  for (const std::string& name : arguments.all("target")) {
    const std::vector<std::size_t> matches = header.columns_called(name);
    if (matches.size() != 1) {
      throw InputError(fmt::format("the run has no one target {}.{}", core::in_quotes(name),
                                   did_you_mean(name, header.column_names())));
    }
    targets.push_back(&result.targets[matches[0]]);
  }
  return targets;
}

std::vector<Flag> model_flags() {
  return {{"row", "K", "use row K of the front, from 0, instead of the chosen one"},
          target_flag(),
          plugin_flag()};
}

std::vector<core::Model> asked_models(const core::Result& result, const Arguments& arguments) {
  std::optional<std::size_t> row;
  if (const auto text = arguments.value("row"))
    row = core::read_integer(core::Tree::scalar(*text), "--row", at_least(0));
  const core::Registry registry = load_registry(arguments);
  std::vector<core::Model> models;
  for (const core::TargetResult* target : asked_targets(result, arguments))
    models.emplace_back(result, *target, row, registry);
  return models;
}

}  // namespace lawsmith::cli
