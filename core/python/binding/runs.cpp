#include "python/binding/runs.hpp"

#include <memory>

#include "base/files.hpp"
#include "experiment/values.hpp"
#include "lawsmith/error.hpp"
#include "python/binding/documents.hpp"
#include "run/run.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::python {
namespace {

/// Not `.csv`, which a spreadsheet would open, and take a column's name for a formula.
constexpr const char* table_name = "training_table.txt";

core::Result result_of(const RunFiles& files) {
  return core::result_from_json(files.result, "the result");
}

core::Checkpoint checkpoint_of(const RunFiles& files) {
  return core::decode_checkpoint(files.checkpoint, "the checkpoint");
}

std::string bytes_of(const std::optional<core::RowSample>& sample) {
  return sample ? core::encode(*sample) : "";
}

/// Only a report needs it, so damage to it does not keep a model from loading.
std::string sample_of(const core::RunFolder& saved) {
  try {
    return bytes_of(saved.load_sample());
  } catch (const InputError&) {
    return "";
  }
}

/// A result is a model by itself, so its folder need not have an experiment.
core::Document experiment_of(const core::RunFolder& saved, const core::Installation& installation) {
  std::filesystem::path file;
  try {
    file = saved.experiment_file();
  } catch (const InputError&) {
    return core::Document(installation);
  }
  core::Document document = restore_document(installation, "");
  document.merge_file(file);
  return document;
}

/// The host's budgets are totals.
core::Experiment with_budget_beyond(const core::Result& spent, core::Experiment experiment) {
  if (auto& seconds = experiment.budget.seconds) {
    *seconds += spent.seconds;
    experiment.document.set("budget.seconds", core::to_tree(*seconds));
  }
  if (auto& evaluations = experiment.budget.evaluations) {
    *evaluations += spent.evaluations;
    experiment.document.set("budget.evaluations", core::Tree::scalar(std::to_string(*evaluations)));
  }
  return experiment;
}

std::unique_ptr<core::Run> resumed(const RunFiles& earlier, const core::Experiment& experiment,
                                   core::Table table, const core::Registry& registry) {
  core::Checkpoint checkpoint = checkpoint_of(earlier);
  auto run = std::make_unique<core::Run>(with_budget_beyond(result_of(earlier), experiment), table,
                                         registry);
  if (run->change_of_data(checkpoint))
    run = std::make_unique<core::Run>(experiment, std::move(table), registry);
  run->resume(std::move(checkpoint));
  return run;
}

}  // namespace

RunFiles search(const core::Installation& installation, const core::Document& document,
                std::optional<core::Table> table, const std::optional<RunFiles>& earlier,
                Watch& watch) {
  core::Registry registry(installation);
  const core::Experiment experiment = core::read_experiment(document, registry);
  if (!table) table = core::read_table(experiment);
  const auto run = earlier ? resumed(*earlier, experiment, std::move(*table), registry)
                           : std::make_unique<core::Run>(experiment, std::move(*table), registry);
  core::Checkpoint last = run->checkpoint();
  const core::Result result =
      run->search(&watch.interrupted, std::ref(watch),
                  [&](core::Checkpoint checkpoint) { last = std::move(checkpoint); });
  return {run->experiment().document.to_yaml(), core::to_json(result), core::encode(last),
          bytes_of(run->sample())};
}

RunFiles load_run(const core::Installation& installation, const std::filesystem::path& folder) {
  const core::RunFolder saved(folder);
  const core::Result result = saved.load();
  core::Document document = experiment_of(saved, installation);
  for (auto& [key, value] : written_keys(document)) document.set(key, std::move(value));
  // The folder may be a stranger's, so only the caller says what is loaded.
  document.erase("plugins");

  const core::Checkpoint checkpoint = saved.load_checkpoint();
  // The folder may have moved, and its table with it.
  const core::Tree* named = document.find("data.file");
  std::error_code unreadable;
  if (const auto moved = std::filesystem::absolute(folder / checkpoint.table);
      named != nullptr && !std::filesystem::exists(named->text, unreadable) &&
      std::filesystem::is_regular_file(moved, unreadable)) {
    document.set("data.file", core::Tree::scalar(moved));
  }
  return {document.to_yaml(), core::to_json(result), core::encode(checkpoint), sample_of(saved)};
}

void save_run(const core::Installation& installation, const RunFiles& files,
              const std::filesystem::path& folder, const std::optional<std::string>& table) {
  core::Experiment experiment{restore_document(installation, files.experiment)};
  auto writer = core::RunWriter::create(folder, {});
  if (table) {
    const auto file = std::filesystem::absolute(folder / table_name);
    core::write_atomically(file, *table);
    experiment.document.set("data.file", core::Tree::scalar(file));
  }
  if (const core::Tree* file = experiment.document.find("data.file"))
    experiment.data.file = file->text;
  writer.begin(experiment, checkpoint_of(files));
  if (!files.sample.empty()) writer.keep(core::decode_sample(files.sample, "the sample"));
  writer.save(result_of(files));
}

}  // namespace lawsmith::python
