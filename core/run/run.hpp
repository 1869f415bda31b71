#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "experiment/experiment.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/selector.hpp"
#include "run/checkpoint.hpp"
#include "run/dataset.hpp"
#include "run/result.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// An experiment joined to its table. Every fault of the input is found in building it, and
/// the time budget starts then.
class Run {
 public:
  Run(Experiment experiment, Table table, const Registry& registry);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// Its document names the columns, fitters and selector that are really used.
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const Problem& problem() const { return *problem_; }
  /// The result so far as it is known before the search: rows, columns and notes.
  [[nodiscard]] const Result& outline() const { return outline_; }

  /// Where the search will start from.
  [[nodiscard]] Checkpoint checkpoint() const { return checkpoint_with(plan_.resume); }
  [[nodiscard]] std::optional<std::string> change_of_data(const Checkpoint& saved) const {
    return core::change_of_data(saved, identity_);
  }
  /// Makes the search go on from there. If the data, settings or code have changed, it takes only
  /// the formulas, and adds a note. Throws InputError if what it would take is unsound.
  void resume(Checkpoint saved);

  /// A plugin's failure does not throw: it is in the result, with what had been found.
  [[nodiscard]] Result search(const std::atomic<bool>* interrupted,
                              std::function<void(const SearchState&)> progress,
                              const std::function<void(Checkpoint)>& save) const;

 private:
  void set_up_objective(Table table, const Registry& registry);
  Dataset set_up_real_numbers(Table table, const Registry& registry);
  Dataset set_up_other_values(Table table, const Registry& registry);
  void set_up_problem();
  void set_up_fitters();
  void set_up_selector();
  void record_plugins(const Registry& registry);
  [[nodiscard]] Checkpoint checkpoint_with(Snapshot snapshot) const;
  [[nodiscard]] std::size_t choose(const Front& front) const;

  Experiment experiment_;
  SearchPlan plan_;
  Result outline_;
  Checkpoint identity_;  // All but the snapshot.
  std::optional<Language> language_;
  std::shared_ptr<const Regression> regression_;  // Only for real numbers.
  std::shared_ptr<const Objective> objective_;
  std::shared_ptr<const Complexity> complexity_;
  std::optional<Problem> problem_;
  std::shared_ptr<const Selector> selector_;
};

/// Reads the table that the experiment names. Throws InputError if it names none.
Table read_table(const Experiment& experiment);

}  // namespace lawsmith::core
