#pragma once

#include <optional>

#include "lawsmith/fitter.hpp"

namespace lawsmith::core {

/// Whether its text would read back: every real constant is finite.
bool is_printable(ExpressionView formula, const Language& language);

/// Judges a formula as the host does for every fitter, so that no plugin can put a wrong loss or a
/// forbidden formula in a result. Returns nothing unless it would enter the front.
std::optional<Finding> judge(ExpressionView formula, const std::string& fitter,
                             const Problem& problem, const Front& front, Meter& meter);

/// What the host gives a task for one round.
struct Assignment {
  std::uint64_t round = 0;
  double work = 0;
  std::uint64_t evaluations = 0;
  std::vector<Expression> received;

  void persist(Archive& archive) { archive(round, work, evaluations, received); }
};

/// All that a task's round gives back.
struct Outcome {
  Next next = Next::more;
  std::uint64_t evaluations = 0;
  double work = 0;
  std::vector<Finding> findings;
  std::vector<Expression> sent;
  std::string failure;  ///< Empty unless the task threw.

  void persist(Archive& archive) { archive(next, evaluations, work, findings, sent, failure); }
};

/// One task of one fitter, with its context.
class Worker final : private TaskContext {
 public:
  struct Identity {
    std::string fitter_name;
    std::size_t fitter_position;
    std::size_t index;
    std::uint64_t seed;
  };

  Worker(const Problem& problem, const Fitter& fitter, Identity identity,
         const std::atomic<bool>& time_is_up);

  /// Never throws: a plugin's exception becomes the outcome's failure.
  Outcome run(const Assignment& assignment, const Front& front);
  /// Empty if the task has not started. Throws ComponentFailure, with the fitter's name.
  std::string save();
  /// Starts the task, if it had been started. Throws InputError, with the fitter's name.
  void restore(std::string_view state, const Front& front);

 private:
  /// The exception being handled, under the fitter's name.
  [[nodiscard]] std::string blame() const;
  [[nodiscard]] const Problem& problem() const override { return problem_; }
  [[nodiscard]] std::size_t index() const override { return identity_.index; }
  Random& random() override { return random_; }
  Meter& meter() override { return meter_; }
  [[nodiscard]] bool active() const override;
  [[nodiscard]] const Front& front() const override { return *front_; }
  bool report(ExpressionView formula) override;
  void send(ExpressionView formula) override;
  [[nodiscard]] std::span<const Expression> received() const override;

  const Problem& problem_;
  const Fitter& fitter_;
  Identity identity_;
  Random random_{0};
  mutable Meter meter_;
  const Assignment* assignment_ = nullptr;
  const Front* front_ = nullptr;
  Front own_front_;
  Outcome outcome_;
  std::unique_ptr<Task> task_;
};

}  // namespace lawsmith::core
