#include "check/rehearsal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/strings.hpp"
#include "check/trial.hpp"
#include "lawsmith/text.hpp"
#include "search/seeding.hpp"
#include "search/worker.hpp"

namespace lawsmith::check {
namespace {

std::uint64_t peek(Random stream) { return stream.bits(); }

/// Stands between the host and another fitter's tasks, to restore them and watch their streams.
struct Understudy final : Fitter {
  struct Part final : Task {
    Part(const Understudy& of, TaskContext& in) : cast(of), context(in) { begin(); }

    void begin() {
      // Starting is not counted.
      const Meter meter = context.meter();
      const std::uint64_t draw = peek(context.random());
      task = cast.fitter.start(context);
      context.meter() = meter;
      if (peek(context.random()) != draw) throw Fault("`start` drew from the random stream");
    }
    Next round() override {
      if (cast.restore && std::exchange(played, true)) {
        Archive saving;
        task->persist(saving);
        task.reset();
        begin();
        Archive restoring(saving.saved());
        task->persist(restoring);
      }
      const Next next = task->round();
      cast.next_draw = peek(context.random());
      return next;
    }
    void persist(Archive& archive) override { task->persist(archive); }

    const Understudy& cast;
    TaskContext& context;
    std::unique_ptr<Task> task;
    bool played = false;
  };

  Understudy(const Fitter& real, bool restoring, std::uint64_t& draw)
      : fitter(real), restore(restoring), next_draw(draw) {}
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<Part>(*this, context);
  }

  const Fitter& fitter;
  bool restore;
  std::uint64_t& next_draw;
};

std::string summary(const Turn& turn) {
  return fmt::format("made {} and found {}", core::counted(turn.evaluations, "evaluation"),
                     turn.found.empty() ? "nothing" : turn.found.back());
}

}  // namespace

std::vector<Turn> rehearse(const Fitter& fitter, const Problem& problem, const Rehearsal& plan) {
  fitter.check(problem);
  const std::size_t tasks = std::min<std::size_t>(fitter.tasks(), 4);
  if (tasks == 0) throw Fault("it has no tasks");

  std::atomic<bool> time_is_up = false;
  Front front;
  core::seed_front(problem, plan.seed, time_is_up, front,
                   [&](Finding finding) { front.offer(std::move(finding)); });
  time_is_up = plan.time_is_up;

  std::uint64_t next_draw = 0;
  const Understudy understudy(fitter, plan.restore, next_draw);
  std::deque<core::Worker> workers;
  for (std::size_t index = 0; index < tasks; ++index) {
    workers.emplace_back(problem, understudy, core::Worker::Identity{"", 0, index, plan.seed},
                         time_is_up);
  }

  std::vector<Turn> turns;
  std::vector<bool> done(tasks);
  std::vector<Expression> passed_on;
  for (std::size_t i = 0; i < plan.rounds * tasks; ++i) {
    const std::size_t index = i % tasks;
    if (done[index]) continue;
    const std::string when = fmt::format("round {} of task {}", i / tasks, index);
    now_trying(when);
    core::Outcome outcome =
        workers[index].run({i / tasks, plan.work, plan.evaluations, passed_on}, front);
    if (!outcome.failure.empty()) throw Fault(fmt::format("{} failed: {}", when, outcome.failure));
    done[index] = outcome.next == Next::done;
    passed_on = outcome.sent;
    turns.push_back(
        {when, outcome.next, outcome.evaluations, outcome.work, next_draw, {}, passed_on});
    for (Finding& finding : outcome.findings) {
      turns.back().found.push_back(print(finding.formula, problem.language));
      front.offer(std::move(finding));
    }
  }
  return turns;
}

void require_same(const std::vector<Turn>& first, const std::vector<Turn>& second,
                  const std::string& how) {
  // Equal turns lead to equally many.
  const auto [one, other] = std::ranges::mismatch(first, second);
  if (one == first.end() || other == second.end()) return;
  const std::string instead = summary(*one) == summary(*other)
                                  ? "did so with other work, random draws or formulas sent"
                                  : summary(*other);
  throw Fault(fmt::format("{} {}, but {} it {}", one->when, summary(*one), how, instead));
}

std::size_t check_restoring(const Fitter& fitter, const Problem& problem, Rehearsal plan) {
  const std::vector<Turn> straight = rehearse(fitter, problem, plan);
  plan.restore = true;
  require_same(straight, rehearse(fitter, problem, plan),
               "when restored from what `persist` saved");
  std::size_t found = 0;
  for (const Turn& turn : straight) found += turn.found.size();
  return found;
}

}  // namespace lawsmith::check
