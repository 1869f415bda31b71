#pragma once

#include "run/checkpoint.hpp"
#include "run/turns.hpp"

namespace lawsmith::core {

/// How much of a checkpoint a run can take up. Each case takes less than the one before.
enum class Reuse : std::uint8_t {
  everything,
  formulas_and_counters,  ///< The settings or the code have changed.
  formulas,               ///< The data have changed.
  nothing,                ///< So have the rows that are held out.
};

/// For a run whose own checkpoint would be `now`. The notes say what is lost, and why.
Reuse judge_checkpoint(const Checkpoint& saved, const Checkpoint& now, const Experiment& experiment,
                       bool has_validation, std::vector<std::string>& notes);

/// Makes the plan go on from that much of the saved searches. Throws InputError if it is unsound.
void take_up(std::vector<Snapshot> saved, Reuse reuse, std::span<const Target> targets,
             TurnsPlan& plan);

}  // namespace lawsmith::core
