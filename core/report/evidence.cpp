#include "report/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "experiment/keys.hpp"
#include "experiment/values.hpp"
#include "experiment/yaml.hpp"
#include "lawsmith/error.hpp"
#include "report/fit_plots.hpp"
#include "run/run.hpp"

namespace lawsmith::core {
namespace {

bool is_ordinary_file(const fs::path& file) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable);
}

/// Only the keys that decide which rows and columns a run has. `plugins` is not among them.
Document data_settings(const std::optional<Document>& saved, const Result& result,
                       const Installation& installation) {
  Document document(installation);
  document.erase("preprocess");
  if (!saved) {
    NameList targets;
    NameList inputs;
    for (const TargetResult& target : result.targets) targets.push_back(target.name);
    for (const InputRange& input : result.targets[0].inputs) inputs.push_back(input.name);
    document.set("data.target", Tree::list(targets));
    document.set("data.inputs", Tree::list(inputs));
    return document;
  }
  for (const Key& key : experiment_keys()) {
    const std::string& path = key.path;
    const bool matters = path.starts_with("data.") || path.starts_with("validation.") ||
                         path == "seed" || path == "loss" || path == "define";
    if (const Tree* value = saved->find(path); value != nullptr && matters)
      document.set(path, *value);
  }
  return document;
}

/// A folder without a checkpoint has no digests, but its result still tells most changes.
std::optional<std::string> change_of_outline(const Result& saved, const Result& now) {
  if (saved.rows != now.rows || saved.test_rows != now.test_rows)
    return "the number of rows differs";
  const auto same_range = [](const InputRange& one, const InputRange& other) {
    return one.lowest == other.lowest && one.highest == other.highest;
  };
  if (std::ranges::equal(saved.targets[0].inputs, now.targets[0].inputs, same_range))
    return std::nullopt;
  return "the ranges of the inputs differ";
}

RowSample sample_of_table(const fs::path& table, Document settings, const Checkpoint& checkpoint,
                          const Result& result, Registry registry) {
  settings.set("data.file", Tree::scalar(table.string()));
  const Experiment experiment = read_experiment(settings, registry);
  if (const fs::path& second = experiment.validation.file;
      !second.empty() && !is_ordinary_file(second)) {
    throw InputError(fmt::format("the rows for validation are no longer at {}.", second.string()));
  }
  const Run run(experiment, read_table(experiment), registry);
  auto change = checkpoint.columns.empty() ? std::nullopt : run.change_of_data(checkpoint);
  if (!change) change = change_of_outline(result, run.outline());
  if (change) {
    throw InputError(
        fmt::format("{} does not hold the data of this run: {}.", table.string(), *change));
  }
  return run.sample().value();
}

/// Throws InputError with the reason if there is none.
RowSample find_sample(const RunFolder& folder, const Result& result,
                      const std::optional<Document>& saved, const std::optional<fs::path>& table,
                      const Installation& installation, const Registry& registry) {
  if (!table) {
    if (auto sample = folder.load_sample()) return std::move(*sample);
  }
  const Checkpoint checkpoint = folder.load_checkpoint();
  const Document settings = data_settings(saved, result, installation);
  if (table) return sample_of_table(*table, settings, checkpoint, result, registry);

  std::vector<fs::path> places{folder.path() / checkpoint.table};
  if (const Tree* named = settings.find("data.file"))
    places.push_back(read_path(*named, "data.file"));
  std::string reason = "the folder has no sample of its rows, and the run's table was not found.";
  for (const fs::path& place : places) {
    try {
      if (place != standard_input && is_ordinary_file(place))
        return sample_of_table(place, settings, checkpoint, result, registry);
    } catch (const InputError& error) {
      reason = error.what();
    }
  }
  throw InputError(reason);
}

}  // namespace

Evidence gather_evidence(const RunFolder& folder, const Result& result,
                         const std::optional<fs::path>& table, const Installation& installation,
                         const Registry& registry) {
  Evidence evidence;
  try {
    evidence.experiment_text = read_file(folder.experiment_file(), max_yaml_megabytes);
    evidence.experiment.emplace(installation).merge_file(folder.experiment_file());
  } catch (const InputError&) {
    evidence.experiment.reset();  // The page says so, and the result alone still makes a report.
  }
  if (result.values != real_values) {
    evidence.why_no_sample =
        fmt::format("the values are of the type {}, not real numbers.", in_quotes(result.values));
    return evidence;
  }
  try {
    RowSample sample =
        find_sample(folder, result, evidence.experiment, table, installation, registry);
    for (const TargetResult& target : result.targets) {
      if (!sample_suits(sample, target))
        throw InputError("the sample has other columns than the result.");
    }
    evidence.sample = std::move(sample);
  } catch (const InputError& error) {
    if (table) throw;
    evidence.why_no_sample = std::string(error.what()) + " Give the run's table with --data FILE.";
  }
  return evidence;
}

}  // namespace lawsmith::core
