#include "run/turns.hpp"

#include <algorithm>
#include <numeric>

namespace lawsmith::core {
namespace {

class Turns {
 public:
  Turns(std::span<const Target> targets, const TurnsPlan& plan)
      : targets_(targets), plan_(plan), snapshots_(plan.resume), results_(targets.size()) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      results_[i].evaluations = snapshots_[i].evaluations;
      results_[i].seconds = snapshots_[i].seconds;
    }
  }

  std::vector<SearchResult> run() {
    std::vector<std::size_t> waiting(targets_.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    take_turns(waiting);
    if (has_time_to_spare()) {
      std::erase_if(waiting, [&](std::size_t i) { return results_[i].stopped != Stopped::budget; });
      take_turns(waiting);
    }
    return std::move(results_);
  }

 private:
  [[nodiscard]] double seconds_spent() const {
    double sum = 0;
    for (const SearchResult& result : results_) sum += result.seconds;
    return sum;
  }

  [[nodiscard]] bool has_time_to_spare() const {
    const Budget& whole = plan_.search.budget;
    return targets_.size() > 1 && whole.seconds && seconds_spent() < 0.9 * *whole.seconds &&
           std::ranges::max(results_, {}, &SearchResult::stopped).stopped == Stopped::budget;
  }

  /// For the first of `waiting`, all its sittings together.
  [[nodiscard]] Budget budget_of(std::span<const std::size_t> waiting) const {
    Budget budget = plan_.search.budget;
    if (budget.evaluations)
      budget.evaluations = std::max<std::uint64_t>(*budget.evaluations / targets_.size(), 1);
    if (!budget.seconds) return budget;
    const double left = *budget.seconds - seconds_spent();
    double theirs = left;
    for (const std::size_t i : waiting) theirs += results_[i].seconds;
    budget.seconds = std::max(1e-9, std::min(theirs / static_cast<double>(waiting.size()),
                                             results_[waiting[0]].seconds + left));
    return budget;
  }

  void take_turns(std::span<const std::size_t> waiting) {
    for (; !waiting.empty(); waiting = waiting.subspan(1)) {
      const std::size_t index = waiting[0];
      SearchPlan plan = plan_.search;
      plan.budget = budget_of(waiting);
      plan.started = turn_started_;
      plan.resume = snapshots_[index];
      plan.target_error = plan_.target_errors[index];
      plan.save = [&](Snapshot snapshot) {
        snapshots_[index] = std::move(snapshot);
        plan_.save(snapshots_);
      };
      if (plan_.progress) plan.progress = [&](const SearchState& state) { report(index, state); };
      if (plan_.before_turn) plan_.before_turn(index, plan);
      results_[index] = targets_[index].search(plan);
      snapshots_[index].seconds = results_[index].seconds;
      turn_started_ = std::chrono::steady_clock::now();
    }
  }

  void report(std::size_t index, const SearchState& state) const {
    RunProgress progress{targets_[index].outline().name, targets_[index].problem(), state.front,
                         state.evaluations, state.seconds};
    for (std::size_t other = 0; other < results_.size(); ++other) {
      if (other == index) continue;
      progress.evaluations += results_[other].evaluations;
      progress.seconds += results_[other].seconds;
    }
    plan_.progress(progress);
  }

  std::span<const Target> targets_;
  const TurnsPlan& plan_;
  std::vector<Snapshot> snapshots_;
  std::vector<SearchResult> results_;
  std::chrono::steady_clock::time_point turn_started_ = plan_.search.started;
};

}  // namespace

std::vector<SearchResult> search_in_turns(std::span<const Target> targets, const TurnsPlan& plan) {
  return Turns(targets, plan).run();
}

}  // namespace lawsmith::core
