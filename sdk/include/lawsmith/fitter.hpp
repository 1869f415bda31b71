#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "lawsmith/archive.hpp"
#include "lawsmith/front.hpp"
#include "lawsmith/plugin.hpp"
#include "lawsmith/problem.hpp"
#include "lawsmith/random.hpp"

namespace lawsmith {

/// A task's link to the host, and its only link to other tasks. It outlives the task.
class TaskContext {
 public:
  virtual ~TaskContext() = default;
  [[nodiscard]] virtual const Problem& problem() const = 0;
  /// This task's place among its fitter's tasks, from 0.
  [[nodiscard]] virtual std::size_t index() const = 0;
  /// The task's own stream. The host seeds it anew for each round, so it needs no saving.
  virtual Random& random() = 0;
  virtual Meter& meter() = 0;
  /// True until this round's share of work is done, or the run must stop.
  [[nodiscard]] virtual bool active() const = 0;

  /// What all fitters had found when the round began, and what this task has reported since.
  [[nodiscard]] virtual const Front& front() const = 0;
  /// Offers a formula. The host checks it against the constraints and scores it on all rows,
  /// which is slow, so offer only likely gains. Returns whether it entered the front.
  virtual bool report(ExpressionView formula) = 0;

  /// Passes a formula to another task of this fitter, which the host picks for each round.
  virtual void send(ExpressionView formula) = 0;
  /// What another task sent in the fitter's last round.
  [[nodiscard]] virtual std::span<const Expression> received() const = 0;
};

/// What a task wants after a round.
enum class Next : std::uint8_t {
  more,  ///< Another round.
  wait,  ///< Another round once the front has changed.
  done,
};

/// One independent line of a search, such as an island. One thread at a time calls it.
class Task {
 public:
  virtual ~Task() = default;
  /// Works while the context is `active`. What it does may depend only on the context and on its
  /// own persisted state, never on the clock.
  virtual Next round() = 0;
  /// Saves or restores all that later rounds depend on. Called between rounds.
  virtual void persist(Archive& archive) = 0;
};

/// A way of searching. The host runs its tasks in rounds, on whatever cores or machines it has.
class Fitter {
 public:
  using Interface = Fitter;
  static constexpr std::string_view kind = "fitter";

  virtual ~Fitter() = default;
  /// Called once before a search. Throws Unsuitable if it cannot work on this problem.
  virtual void check(const Problem& /*problem*/) const {}
  [[nodiscard]] virtual std::size_t tasks() const { return 1; }
  /// Its claim on the budget, against the other fitters'.
  [[nodiscard]] virtual double share() const { return 1; }
  /// Whether it gets one more round when the search ends, to polish what the others found.
  [[nodiscard]] virtual bool has_last_word() const { return false; }
  /// Called from any thread, before the task's first round. It must not draw from the context's
  /// stream or report, since a restored task is started in the same way.
  [[nodiscard]] virtual std::unique_ptr<Task> start(TaskContext& context) const = 0;
};

}  // namespace lawsmith
