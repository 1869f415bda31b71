#pragma once

#include <string>

#include "experiment/experiment.hpp"
#include "lawsmith/error.hpp"
#include "run/run.hpp"

namespace lawsmith::test {

/// A short search by all the default fitters, whose checkpoint is small enough that most of its
/// bytes matter. The tests and the fuzzer damage it.
class SmallRun {
 public:
  explicit SmallRun(const core::Installation& installation, const std::string& table)
      : registry_(installation), document_(installation) {
    document_.set("data.file", core::Tree::scalar(table));
    for (const char* setting : {"threads=1", "budget.evaluations=60000", "budget.stop_early=false",
                                "fitters.evolutionary.islands=2", "fitters.evolutionary.members=12",
                                "fitters.projection.tasks=1"}) {
      document_.set_from_text(setting, core::Place::of_flag("--set"));
    }
    core::Checkpoint last;
    static_cast<void>(
        start()->search(nullptr, {}, [&](core::Checkpoint saved) { last = std::move(saved); }));
    const std::string file = core::encode(last);
    body_ = file.substr(file.find('\n') + 1);
  }

  /// The checkpoint, without the line that seals it.
  [[nodiscard]] const std::string& body() const { return body_; }

  /// Seals a body with its right checksum, and plays the last rounds again from it.
  /// Returns false if it is refused.
  bool resume(std::string_view body) {
    const auto run = start();
    try {
      run->resume(core::decode_checkpoint(core::seal_checkpoint(body), "checkpoint"));
    } catch (const InputError&) {
      return false;
    }
    static_cast<void>(run->search(nullptr, {}, [](const core::Checkpoint& saved) {
      static_cast<void>(core::encode(saved));
    }));
    return true;
  }

 private:
  std::unique_ptr<core::Run> start() {
    const core::Experiment experiment = core::read_experiment(document_, registry_);
    return std::make_unique<core::Run>(experiment, core::read_table(experiment), registry_);
  }

  core::Registry registry_;
  core::Document document_;
  std::string body_;
};

}  // namespace lawsmith::test
