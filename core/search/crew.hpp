#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "search/executor.hpp"
#include "search/search.hpp"
#include "search/worker.hpp"

namespace lawsmith::core {

/// One task's part of a round. Seats count the tasks of all fitters, in order.
struct Job {
  std::uint32_t seat = 0;
  Next next = Next::more;  ///< What the task wanted last, which stands if there is no time for it.
  Assignment assignment;

  void persist(Archive& archive) { archive(seat, next, assignment); }
};

/// The tasks of a search, wherever they run.
class Crew {
 public:
  virtual ~Crew() = default;
  /// An outcome for each job. `front_version` changes whenever the front does.
  virtual std::vector<Outcome> run(std::span<const Job> jobs, const Front& front,
                                   std::uint64_t front_version) = 0;
  /// Each seat's state; empty for a task that has not started. Throws ComponentFailure.
  virtual std::vector<std::string> save() = 0;
  /// Throws InputError if a state is unsound.
  virtual void restore(const std::vector<std::string>& states, const Front& front) = 0;
  /// Whether the clock has stopped a task.
  [[nodiscard]] virtual bool ran_out_of_time() const = 0;
};

/// Runs them on this process's threads.
class LocalCrew final : public Crew {
 public:
  LocalCrew(const Problem& problem, const SearchPlan& plan, const std::atomic<bool>& time_is_up);

  [[nodiscard]] std::size_t seats() const { return workers_.size(); }
  std::vector<Outcome> run(std::span<const Job> jobs, const Front& front,
                           std::uint64_t front_version) override;
  std::vector<std::string> save() override;
  void restore(const std::vector<std::string>& states, const Front& front) override;
  [[nodiscard]] bool ran_out_of_time() const override { return time_is_up_; }

 private:
  const std::atomic<bool>& time_is_up_;
  Executor executor_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace lawsmith::core
