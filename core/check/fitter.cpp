#include <fmt/core.h>

#include <algorithm>

#include "check/compare.hpp"
#include "check/kinds.hpp"
#include "check/rehearsal.hpp"

namespace lawsmith::check {
namespace {

/// A task may finish the step that it is in.
constexpr std::uint64_t spare_evaluations = 100;
constexpr double spare_work = 1e8;

void check_budget(const Fitter& fitter, const Problem& problem, std::uint64_t seed) {
  const auto keeps_to = [&](const Rehearsal& plan, const std::string& grant) {
    std::vector<Turn> turns = rehearse(fitter, problem, plan);
    for (const Turn& turn : turns) {
      const std::uint64_t allowed = plan.time_is_up ? 0 : plan.evaluations;
      if (turn.evaluations - std::min(turn.evaluations, spare_evaluations) <= allowed &&
          turn.work <= plan.work + spare_work) {
        continue;
      }
      throw Fault(fmt::format(
          "{} made {} evaluations, {:.3g} ms of work, {}. Work only while `context.active()`",
          turn.when, turn.evaluations, turn.work / 1e6, grant));
    }
    return turns;
  };
  keeps_to({.seed = seed, .rounds = 10, .work = 1e7, .evaluations = 20}, "when it was granted 20");
  keeps_to({.seed = seed, .rounds = 2, .work = 1e7, .time_is_up = true}, "after the time was up");
  const std::vector<Turn> turns = keeps_to({.seed = seed}, "when it was granted 0.5 ms");
  if (std::ranges::all_of(turns, [](const Turn& turn) {
        return turn.next == Next::more && turn.evaluations == 0;
      })) {
    throw Fault(fmt::format(
        "by {} it had counted no evaluation, so `budget.evaluations` would never stop it. Use a "
        "Scorer, or `context.meter().count`",
        turns.back().when));
  }
}

}  // namespace

Trials fitter_trials(const Fitter& fitter, const Problem& problem, std::uint64_t seed) {
  const auto play = [&, seed] { return rehearse(fitter, problem, {.seed = seed, .rounds = 20}); };
  const auto twice = [play] {
    const std::vector<Turn> first = play();
    require_same(first, play(), "in a second search with the same seed");
  };
  const auto at_once = [play] {
    const std::vector<Turn> alone = play();
    on_several_threads([&](std::size_t) { require_same(alone, play(), "beside other threads"); });
  };
  return {{"budget", [&, seed] { check_budget(fitter, problem, seed); }},
          {"repeats", twice},
          {"threads", at_once},
          {"save and restore", [&, seed] { check_restoring(fitter, problem, {.seed = seed}); }}};
}

}  // namespace lawsmith::check
