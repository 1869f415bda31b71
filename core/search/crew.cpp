#include "search/crew.hpp"

#include "lawsmith/soundness.hpp"

namespace lawsmith::core {

LocalCrew::LocalCrew(const Problem& problem, const SearchPlan& plan,
                     const std::atomic<bool>& time_is_up)
    : time_is_up_(time_is_up), executor_(plan.threads) {
  for (std::size_t position = 0; position < plan.fitters.size(); ++position) {
    const auto& [name, fitter] = plan.fitters[position];
    for (std::size_t index = 0, tasks = fitter->tasks(); index < tasks; ++index) {
      workers_.push_back(std::make_unique<Worker>(
          problem, *fitter, Worker::Identity{name, position, index, plan.seed}, time_is_up));
    }
  }
}

std::vector<Outcome> LocalCrew::run(std::span<const Job> jobs, const Front& front,
                                    std::uint64_t /*front_version*/) {
  std::vector<Outcome> outcomes(jobs.size());
  executor_.run(jobs.size(), [&](std::size_t i) {
    // On a long table, even starting a task takes a while.
    outcomes[i] = time_is_up_ ? Outcome{jobs[i].next}
                              : workers_[jobs[i].seat]->run(jobs[i].assignment, front);
  });
  return outcomes;
}

std::vector<std::string> LocalCrew::save() {
  std::vector<std::string> states;
  states.reserve(workers_.size());
  for (const auto& worker : workers_) states.push_back(worker->save());
  return states;
}

void LocalCrew::restore(const std::vector<std::string>& states, const Front& front) {
  require_sound(states.size() == workers_.size());
  for (std::size_t seat = 0; seat < states.size(); ++seat)
    workers_[seat]->restore(states[seat], front);
}

}  // namespace lawsmith::core
