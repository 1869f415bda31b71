#pragma once

#include <string>

#include "experiment/experiment.hpp"
#include "lawsmith/error.hpp"
#include "run/run.hpp"

namespace lawsmith::test {

/// A few rounds of all the default fitters, whose checkpoint is small enough that most of its
/// bytes matter. The tests and the fuzzer damage it.
class SmallRun {
 public:
  SmallRun(const core::Installation& installation, const std::string& table, int rounds)
      : registry_(installation), document_(installation) {
    document_.set("data.file", core::Tree::scalar(table));
    for (const char* setting : {"threads=1", "budget.evaluations=1000000",
                                "budget.stop_early=false", "fitters.evolutionary.islands=2",
                                "fitters.evolutionary.members=12", "fitters.projection.tasks=1"}) {
      set(setting);
    }
    set_up();
    checkpoint_ = play(rounds);
    // Beside the twentieth that is held back, this leaves each task a few evaluations.
    const std::uint64_t spent = checkpoint_.searches.front().evaluations;
    set("budget.evaluations=" + std::to_string((spent + 40) * 20 / 19));
    set_up();
  }

  [[nodiscard]] const core::Checkpoint& checkpoint() const { return checkpoint_; }

  /// Returns false if the checkpoint is refused.
  bool restore(core::Checkpoint checkpoint) {
    if (run_->outline().notes.size() > 100) set_up();  // They pile up.
    try {
      run_->resume(std::move(checkpoint));
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  /// Goes on from what was last restored, and returns the next checkpoint.
  core::Checkpoint play(int rounds) {
    std::atomic<bool> is_done = rounds == 0;
    core::Checkpoint last;
    static_cast<void>(run_->search(
        &is_done, [&](const core::RunProgress&) { is_done = --rounds == 0; },
        [&](core::Checkpoint saved) { last = std::move(saved); }));
    return last;
  }

 private:
  void set(const std::string& setting) {
    document_.set_from_text(setting, core::Place::of_flag("--set"));
  }
  void set_up() {
    const core::Experiment experiment = core::read_experiment(document_, registry_);
    run_ = std::make_unique<core::Run>(experiment, core::read_table(experiment), registry_);
  }

  core::Registry registry_;
  core::Document document_;
  std::unique_ptr<core::Run> run_;
  core::Checkpoint checkpoint_;
};

}  // namespace lawsmith::test
