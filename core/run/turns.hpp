#pragma once

#include <functional>
#include <span>
#include <vector>

#include "run/target.hpp"

namespace lawsmith::core {

/// The search of one target, with the counters of the whole run.
struct RunProgress {
  const std::string& target;
  const Problem& problem;
  const Front& front;
  std::uint64_t evaluations;
  double seconds;
};

struct TurnsPlan {
  SearchPlan search;             ///< With the budget of the whole run, and no callbacks.
  std::vector<Snapshot> resume;  ///< One for each target.
  std::vector<std::optional<double>> target_errors;  ///< Likewise.
  std::function<void(const RunProgress&)> progress;
  std::function<void(const std::vector<Snapshot>&)> save;
  /// May change the plan of a target's search.
  std::function<void(std::size_t target, SearchPlan&)> before_turn;
};

/// Searches the targets one after another. They share evaluations equally, so that a seed gives one
/// result. Time that one target does not need goes to the others.
std::vector<SearchResult> search_in_turns(std::span<const Target> targets, const TurnsPlan& plan);

}  // namespace lawsmith::core
